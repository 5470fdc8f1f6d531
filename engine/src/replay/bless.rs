//! Blessing a replay: writing fresh checksums after a deliberate change.

use std::path::Path;

use super::checks::Check;
use super::stamp::Stamp;
use super::text::checks_text;
use super::{Density, Header, PlayOn, Replay, ReplayFile, binary, determinism};
use crate::files::{Data, read_text, write_atomically};
use crate::page;
use crate::sim::Simulation;
use crate::text::Source;
use crate::wording::count;
use crate::{Error, Result};

/// Blesses a file, and describes each change. If there is none, the file is left alone.
///
/// `use_current` moves the replay to the current level and rules. `force` allows a run that
/// finished before to end unfinished.
pub(crate) fn bless<S: Simulation>(
    path: &Path,
    data: &Data,
    use_current: bool,
    force: bool,
) -> Result<Vec<String>> {
    let mut opened = ReplayFile::<S>::open(path)?;
    if let Some(truncation) = opened.truncation {
        return Err(truncation);
    }
    let against = if use_current {
        opened.check_is_of_one_level()?;
        PlayOn::Current
    } else {
        PlayOn::Recorded
    };
    let setup = opened.setup(data, &against)?;
    let old_header = opened.replay.header.clone();
    let old_checks = opened.replay.checks.clone();
    let old_result = match &old_header.stamped {
        Some(stamp) => Some(stamp.clone()),
        None => opened.original_result(data),
    };

    let is_newly_marked = opened.replay.mark_if_edited();
    let density = opened.replay.density().unwrap_or(Density::EverySecond);
    let run = opened.replay.stamp(&setup, density);
    let end = run.state();
    determinism::check(&setup, &opened.replay.inputs, end.tick(), None)
        .map_err(|error| error.in_file(path.display()))?;
    if let Some(missed) = opened.replay.header.expect.missed(end) {
        let error = Error::new(missed).help("change `expect` first, if that is intended");
        return Err(opened.locate("expect", error));
    }

    let mut changes = Vec::new();
    if let Some(old_result) = old_result {
        if old_result.finished && !end.finished() && !force {
            return Err(Error::new("the run no longer finishes")
                .help("`--force` blesses it anyway")
                .in_file(path.display()));
        }
        changes = old_result.changes_to(&Stamp::of(end));
    }
    let replay = &mut opened.replay;
    if let Some(old_level) = &old_header.pinned
        && *old_level != setup.level
    {
        replay.header.pin(&setup);
        changes.push("moved to today's level".to_owned());
    }
    if let Some(old_rules) = old_header.rules
        && old_rules != setup.rules
    {
        replay.header.rules = Some(setup.rules);
        changes.push(format!("rules {old_rules} → {}", setup.rules));
    }
    if old_checks != replay.checks {
        changes.push(describe_changed_checks(&old_checks, &replay.checks));
    }
    if is_newly_marked {
        changes.push("marked tool".to_owned());
    }
    if changes.is_empty() {
        return Ok(changes);
    }

    let bytes = match opened.source {
        Some(source) => update_text(source, &old_header, replay)?,
        None if opened.is_page => update_page::<S>(path, &binary::write(replay)?)?,
        None => binary::write(replay)?,
    };
    write_atomically(path, &bytes)?;
    Ok(changes)
}

fn describe_changed_checks(old: &[Check], new: &[Check]) -> String {
    for (old, new) in old.iter().zip(new) {
        if old != new {
            return format!("checksums differ from tick {}", old.tick.min(new.tick));
        }
    }
    format!("{} → {}", count(old.len(), "checksum"), new.len())
}

fn update_page<S: Simulation>(path: &Path, replay: &[u8]) -> Result<Vec<u8>> {
    page::with_run(read_text(path)?.text(), S::NAME, replay)
}

/// Rewrites only the fields that blessing changes, which keeps the file's comments and layout.
fn update_text<S: Simulation>(
    source: Source,
    old_header: &Header<S>,
    replay: &Replay<S>,
) -> Result<Vec<u8>> {
    let old_fields = old_header.fields();
    let mut fields = replay.header.fields();
    fields.retain(|field| !old_fields.contains(field));
    fields.push(("checks", checks_text(&replay.checks)));
    if let Some(level) = replay.header.pinned_text()?
        && replay.header.pinned != old_header.pinned
    {
        fields.push(("pinned", level));
    }
    let source = source.with_fields(&fields)?;
    // Never write text that would not parse.
    source.root()?;
    Ok(source.edited(Vec::new()))
}
