//! A replay as a person reads it, for snapshot tests.

use std::fmt::Write;
use std::path::Path;

use super::Opened;
use crate::Result;
use crate::files::Data;
use crate::sim::{Run, Simulation};
use crate::wording::printable;

/// Plays a replay, and tells what happened: the events by tick, then the final state and its hash.
///
/// A replay that does not verify is an error, so accepting a snapshot cannot hide a missed expectation.
pub fn story<S: Simulation>(path: impl AsRef<Path>) -> Result<String> {
    let (opened, mut events) = (Opened::<S>::open(path.as_ref())?, String::new());
    let (verdict, run, setup) =
        opened.judge_as_it_is(&Data::new(S::files()), |run| tell_events(run, &mut events))?;
    let header = &opened.replay.header;
    let form = if header.pinned.is_some() {
        "pinned"
    } else {
        "linked"
    };
    let title = format!(
        "level {} ({form}), seed {}, rules {}",
        printable(&header.level),
        setup.seed,
        setup.rules
    );
    verdict.error().map_or_else(
        || Ok(format!("{title}\n\n{events}\n{:?}", run.state())),
        |error| Err(error.clone()),
    )
}

fn tell_events<S: Simulation>(run: &Run<S>, story: &mut String) {
    for (entity, event) in run.events().all() {
        let subject = entity.map(|entity| run.state().world.label(entity));
        let _ = writeln!(
            story,
            "{:5}  {:18} {event:?}",
            run.state().tick(),
            subject.unwrap_or_default()
        );
    }
}
