//! A replay as readable text, for snapshot tests.

use std::fmt::Write;
use std::path::Path;

use super::ReplayFile;
use crate::Result;
use crate::files::Data;
use crate::sim::{Run, Simulation};
use crate::wording::{escape_output, printable};

/// Plays a replay and describes it: the events by tick, then the final state and its hash.
///
/// # Errors
///
/// Fails if the replay cannot be read or does not verify, so accepting a snapshot cannot hide a
/// missed expectation.
///
/// # Examples
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::replay;
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("walk.replay.ron");
/// std::fs::write(&path, r#"(level: "meadow", inputs: [(100, [Right])])"#).unwrap();
/// let transcript = replay::transcript::<Walk>(&path)?;
/// assert!(transcript.starts_with("level meadow (linked)"));
/// assert!(transcript.contains("outcome: finished"));
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub fn transcript<S: Simulation>(path: impl AsRef<Path>) -> Result<String> {
    let opened = ReplayFile::<S>::open(path.as_ref())?;
    let data = Data::new(S::files());
    let mut events = String::new();
    let (verdict, run, setup) =
        opened.verify_as_recorded(&data, |batch| write_events(batch.run(), &mut events))?;
    if let Some(error) = verdict.error() {
        return Err(error.clone());
    }

    let header = &opened.replay.header;
    let level = printable(&header.level);
    let form = match header.pinned {
        Some(_) => "pinned",
        None => "linked",
    };
    Ok(escape_output(format!(
        "level {level} ({form}), seed {}, rules {}\n\n{events}\n{:?}",
        setup.seed,
        setup.rules,
        run.state()
    )))
}

/// Writes a line for each event of the run's last step.
fn write_events<S: Simulation>(run: &Run<S>, out: &mut String) {
    let tick = run.state().tick();
    for (entity, event) in run.events().all() {
        let subject = match entity {
            Some(entity) => run.state().world.label(entity),
            None => String::new(),
        };
        let _ = writeln!(out, "{tick:5}  {subject:18} {event:?}");
    }
}
