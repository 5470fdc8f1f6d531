//! A match over a network, whose finishes count towards the campaign.

use reprise_engine::app::Context;
use reprise_engine::replay::is_stock;
use reprise_engine::sim::Simulation;
use reprise_engine::stock::{Ending, Online};

use crate::packs::{Best, Category, Finish, Pack};
use crate::rules::{Reprise, score};
use crate::view::RepriseView;

pub(crate) fn keeping_progress(online: Online<RepriseView>, campaign: Pack) -> Online<RepriseView> {
    online.on_result(move |ending, cx| add_finish(&ending, &campaign, cx))
}

/// The level comes from the host, so it is known by its content, and never by its name.
fn add_finish(ending: &Ending<Reprise>, campaign: &Pack, cx: &Context) {
    let Ending { setup, state, .. } = ending;
    let plan = campaign.plan();
    let Some(level) = plan.levels.iter().find(|level| level.data == setup.level) else {
        return;
    };
    let is_ranked = !ending.is_assisted
        && setup.seed == Reprise::default_seed(&setup.level)
        && is_stock::<Reprise>(&level.id, &setup.level, &cx.folders.data);
    let finish = Finish {
        level_id: level.id.clone(),
        coins: score(state).coins,
        has_tape: score(state).secrets > 0,
        category: Category::Together,
        time: is_ranked.then(|| Best::new(level, state.tick(), &[])),
    };
    campaign.load_progress(cx);
    campaign.change_progress(cx, move |progress| progress.add_finish(&finish));
}
