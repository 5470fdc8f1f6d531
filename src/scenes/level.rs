//! The stock play scene, with what the campaign adds: dialogue, results and progress.

use reprise_engine::Result;
use reprise_engine::app::{Context, Next, Scene};
use reprise_engine::draw::{Canvas, Color};
use reprise_engine::files::Data;
use reprise_engine::replay::{LevelRef, Mark, is_stock};
use reprise_engine::sim::Simulation;
use reprise_engine::stock::{Play, PlayOptions};
use reprise_engine::value::Name;

use super::dialogue::Dialogue;
use super::ending::Ending;
use super::results::Results;
use crate::campaign::{Best, Campaign, Finish, Stop};
use crate::rules::{Action, Reprise, score};
use crate::view::{Picture, listener};

pub(crate) struct Level {
    play: Play<Picture>,
    campaign: Campaign,
    /// Started from level select rather than by the command, so that there is a next level to go on to.
    leads_on: bool,
    /// To be said once the level shows.
    opening: Option<Name>,
    results: Option<Results>,
}

impl Level {
    pub fn alone(play: Play<Picture>, data: &Data) -> Result<Self> {
        let campaign = Campaign::for_one_level(play.name(), data)?;
        Ok(Self::new(play, campaign))
    }

    pub(super) fn of_campaign(campaign: Campaign, stop: &Stop, cx: &Context) -> Self {
        let options = PlayOptions {
            upgrades: campaign.progress().upgrades_in_use(),
            ..PlayOptions::default()
        };
        let opening = stop
            .before
            .filter(|lines| !campaign.progress().heard.contains(lines));
        let play = Play::loaded(
            LevelRef::Bundled(stop.id.clone()),
            stop.level.clone(),
            &cx.folders.data,
        )
        .with(options);
        Self {
            leads_on: true,
            opening,
            ..Self::new(play, campaign)
        }
    }

    pub(super) fn of_ones_own(play: Play<Picture>, campaign: Campaign) -> Self {
        Self {
            leads_on: true,
            ..Self::new(play, campaign)
        }
    }

    fn new(play: Play<Picture>, campaign: Campaign) -> Self {
        Self {
            play,
            campaign,
            leads_on: false,
            opening: None,
            results: None,
        }
    }

    fn id(&self) -> Option<&str> {
        match self.play.name() {
            LevelRef::Bundled(id) => Some(id),
            LevelRef::File(_) => None,
        }
    }

    fn best(&self) -> Option<Best> {
        self.campaign
            .progress()
            .best(self.id()?, !self.play.setup().upgrades.is_empty())
            .cloned()
    }

    fn recall_record(&mut self) {
        self.play
            .set_record(self.best().map(|best| best.landmarks()).unwrap_or_default());
    }

    fn follow_run(&mut self, cx: &mut Context) {
        match (
            self.play
                .attempt()
                .is_some_and(|attempt| attempt.run().state().finished()),
            &mut self.results,
        ) {
            (false, _) => self.results = None,
            (true, Some(results)) => results.update(cx),
            (true, None) => {
                self.results = self.finish(cx);
                self.recall_record();
            }
        }
    }

    /// Help keeps a run from setting a record, but not from counting as finished. Only the sandbox does that.
    fn finish(&self, cx: &Context) -> Option<Results> {
        let (attempt, plan) = (self.play.attempt()?, self.campaign.plan());
        let (setup, state) = (&attempt.setup, attempt.run().state());
        let stop = self
            .id()
            .and_then(|id| plan.find(id))
            .map(|index| &plan.stops[index]);
        let no_record = match stop {
            // Outside the campaign there is no record, and nothing to say of one.
            None => Some(""),
            Some(_) if setup.sandbox => Some("A sandbox run sets no record"),
            Some(_) if attempt.marks.contains(&Mark::Rewound) => {
                Some("A rewound run sets no record")
            }
            Some(_) if !attempt.marks.is_empty() => Some("A slowed run sets no record"),
            Some(_) if setup.seed != Reprise::default_seed(&setup.level) => {
                Some("Another seed sets no record")
            }
            Some(stop) if !is_stock::<Reprise>(&stop.id, &setup.level, &cx.folders.data) => {
                Some("An edited level sets no record")
            }
            Some(_) => None,
        };
        let results = Results::new(
            &setup.level.name,
            state,
            stop,
            self.best().map(|best| best.ticks),
            no_record,
        );
        if let Some(stop) = stop.filter(|_| !setup.sandbox) {
            let finish = Finish {
                level: stop.id.clone(),
                coins: score(state).coins,
                has_tape: score(state).secrets > 0,
                is_upgraded: !setup.upgrades.is_empty(),
                time: no_record.is_none().then(|| {
                    attempt
                        .viewer
                        .playback
                        .landmarks(|it| Best::new(state.tick(), it))
                }),
            };
            self.campaign
                .save(cx, move |progress| progress.add(&finish));
        }
        Some(results)
    }

    fn go_on(&self, cx: &Context) -> Option<Next> {
        let plan = self.campaign.plan();
        let index = plan.find(self.id()?)?;
        Some(Next::Replace(match plan.stops[index].after {
            Some(lines) => Box::new(Ending::new(self.campaign.clone(), lines)),
            None => Box::new(Self::of_campaign(
                self.campaign.clone(),
                plan.after(index)?,
                cx,
            )),
        }))
    }
}

impl Scene for Level {
    fn context(&self) -> &'static str {
        self.play.context()
    }

    fn load(&mut self, cx: &mut Context) {
        self.campaign.open(cx);
        self.recall_record();
        self.play.load(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if self.leads_on
            && self
                .results
                .as_mut()
                .is_some_and(|results| results.is_dismissed(&cx.input))
        {
            return self.go_on(cx).unwrap_or(Next::Pop(1));
        }
        if let Some(attempt) = self.play.attempt() {
            if let Some(lines) = self.opening.take() {
                self.campaign
                    .save(cx, move |progress| _ = progress.heard.insert(lines));
                return Next::Push(Box::new(Dialogue::new(lines)));
            }
            if let Some(lines) =
                listener(attempt.run().state(), cx).filter(|_| cx.input.pressed(Action::Up))
            {
                return Next::Push(Box::new(Dialogue::new(lines)));
            }
        }
        let next = self.play.update(cx);
        self.follow_run(cx);
        next
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.play.update_covered(cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let Some(attempt) = self.play.attempt() else {
            return canvas.fill(canvas.bounds(), Color::INK);
        };
        attempt.draw(cx, canvas, blend);
        if let Some(results) = self
            .results
            .as_ref()
            .filter(|_| attempt.run().state().finished())
        {
            results.draw(self.leads_on, cx, canvas);
        }
    }

    fn music(&self) -> Option<Name> {
        self.play.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        self.play.unload(cx);
    }
}
