//! The stock play scene, with what the campaign adds: dialogue, splits, results and progress.

use super::dialogue::Dialogue;
use super::ending::Ending;
use super::gap;
use super::results::Results;
use crate::campaign::{Best, Campaign, Finish, Stop};
use crate::engine::app::{Context, Next, Scene};
use crate::engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::engine::files::Data;
use crate::engine::replay::{LevelRef, is_stock};
use crate::engine::sim::{Simulation, Split, TICKS_PER_SECOND, clock};
use crate::engine::stock::{Play, PlayOptions};
use crate::engine::text::Result;
use crate::engine::value::Name;
use crate::game::{Action, Reprise, score};
use crate::view::{Picture, listener};

const SPLIT_SHOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub(crate) struct Level {
    play: Play<Picture>,
    campaign: Campaign,
    /// Started from level select rather than by the command, so that there is a next level to go on to.
    leads_on: bool,
    /// To be said once the level shows.
    opening: Option<Name>,
    last_tick: u32,
    splits: Vec<(u32, u32)>,
    results: Option<Results>,
}

impl Level {
    pub fn alone(play: Play<Picture>, data: &Data) -> Result<Self> {
        Ok(Self::new(play, Campaign::new(data)?))
    }

    pub(super) fn of_campaign(campaign: Campaign, stop: &Stop, cx: &Context) -> Self {
        let options = PlayOptions { upgrades: campaign.progress().upgrades_in_use(), ..PlayOptions::default() };
        let opening = stop.before.filter(|lines| !campaign.progress().heard.contains(lines));
        let play = Play::loaded(LevelRef::Bundled(stop.id.clone()), stop.level.clone(), &cx.folders.data).with(options);
        Self { leads_on: true, opening, ..Self::new(play, campaign) }
    }

    fn new(play: Play<Picture>, campaign: Campaign) -> Self {
        Self { play, campaign, leads_on: false, opening: None, last_tick: 0, splits: Vec::new(), results: None }
    }

    fn id(&self) -> Option<&str> {
        match self.play.name() {
            LevelRef::Bundled(id) => Some(id),
            LevelRef::File(_) => None,
        }
    }

    fn best(&self) -> Option<Best> {
        self.campaign.progress().best(self.id()?, !self.play.attempt()?.setup.upgrades.is_empty()).cloned()
    }

    fn follow_run(&mut self, cx: &mut Context) {
        let Some(run) = self.play.attempt().map(|attempt| &attempt.run) else { return };
        let tick = run.state().tick();
        if tick < self.last_tick {
            self.splits.clear();
        }
        if std::mem::replace(&mut self.last_tick, tick) != tick {
            self.splits.extend(run.events().read::<Split>().filter_map(|(post, _)| Some((post?.index(), tick))));
        }
        match (run.state().finished(), &mut self.results) {
            (false, _) => self.results = None,
            (true, Some(results)) => results.update(cx),
            (true, None) => self.results = self.finish(cx),
        }
    }

    /// Help keeps a run from setting a record, but not from counting as finished. Only the sandbox does that.
    fn finish(&self, cx: &Context) -> Option<Results> {
        let (attempt, plan) = (self.play.attempt()?, self.campaign.plan());
        let (setup, state) = (&attempt.setup, attempt.run.state());
        let stop = self.id().and_then(|id| plan.find(id)).map(|index| &plan.stops[index]);
        let no_record = match stop {
            None => Some(""),
            Some(_) if setup.sandbox => Some("A sandbox run sets no record"),
            Some(_) if attempt.is_slowed => Some("A slowed run sets no record"),
            Some(_) if setup.seed != Reprise::default_seed(&setup.level) => Some("Another seed sets no record"),
            Some(stop) if !is_stock::<Reprise>(&stop.id, &setup.level, &cx.folders.data) => {
                Some("An edited level sets no record")
            }
            Some(_) => None,
        };
        let results = Results::new(&setup.level.name, state, stop, self.best().map(|best| best.ticks), no_record);
        if let Some(stop) = stop.filter(|_| !setup.sandbox) {
            let finish = Finish {
                level: stop.id.clone(),
                coins: score(state).coins,
                has_tape: score(state).secrets > 0,
                is_upgraded: !setup.upgrades.is_empty(),
                time: no_record.is_none().then(|| Best { ticks: state.tick(), splits: self.splits.clone() }),
            };
            self.campaign.save(cx, move |progress| progress.add(&finish));
        }
        Some(results)
    }

    fn go_on(&self, cx: &Context) -> Option<Next> {
        let plan = self.campaign.plan();
        let index = plan.find(self.id()?)?;
        Some(Next::Replace(match plan.stops[index].after {
            Some(lines) => Box::new(Ending::new(self.campaign.clone(), lines)),
            None => Box::new(Self::of_campaign(self.campaign.clone(), plan.after(index)?, cx)),
        }))
    }

    fn draw_split(&self, canvas: &mut Canvas) {
        let Some(&(post, tick)) = self.splits.last().filter(|(_, tick)| self.last_tick < tick + SPLIT_SHOWN_TICKS)
        else {
            return;
        };
        let style = |color| Text::new(color).outlined().anchored(Anchor::TopRight);
        canvas.text(&format!("Split  {}", clock(tick)), (SCREEN.x - 12, 19), style(Color::HIGHLIGHT));
        if let Some((_, best)) = self.best().and_then(|best| best.splits.into_iter().find(|it| it.0 == post)) {
            let (gap, color) = gap(tick, best);
            canvas.text(&gap, (SCREEN.x - 12, 29), style(color));
        }
    }
}

impl Scene for Level {
    fn context(&self) -> &'static str {
        self.play.context()
    }

    fn load(&mut self, cx: &mut Context) {
        self.campaign.open(cx);
        self.play.load(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if self.leads_on && self.results.as_mut().is_some_and(|results| results.is_dismissed(&cx.input)) {
            return self.go_on(cx).unwrap_or(Next::Pop(1));
        }
        if let Some(attempt) = self.play.attempt() {
            if let Some(lines) = self.opening.take() {
                self.campaign.save(cx, move |progress| _ = progress.heard.insert(lines));
                return Next::Push(Box::new(Dialogue::new(lines)));
            }
            if let Some(lines) = listener(attempt.run.state(), cx).filter(|_| cx.input.pressed(Action::Up)) {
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
        let Some(attempt) = self.play.attempt() else { return canvas.fill(canvas.bounds(), Color::INK) };
        attempt.stage.draw(&attempt.run, cx, canvas, blend);
        match self.results.as_ref().filter(|_| attempt.run.state().finished()) {
            Some(results) => results.draw(self.leads_on, cx, canvas),
            None => self.draw_split(canvas),
        }
    }

    fn music(&self) -> Option<Name> {
        self.play.music()
    }

    fn unload(&mut self, cx: &mut Context) {
        self.play.unload(cx);
    }
}
