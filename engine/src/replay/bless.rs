//! Fresh checksums after a deliberate change.

use std::path::Path;

use super::stamp::Stamp;
use super::text::checks_text;
use super::{Against, Density, Opened, binary};
use crate::files::{Data, write_atomically};
use crate::sim::Simulation;
use crate::wording::count;
use crate::{Error, Result};

/// Returns what changed, in words. With nothing to change, the file is left alone.
pub(crate) fn bless<S: Simulation>(
    path: &Path,
    data: &Data,
    current: bool,
    force: bool,
) -> Result<Vec<String>> {
    let mut opened = Opened::<S>::open(path)?;
    if let Some(cut) = opened.cut {
        return Err(cut);
    }
    let setup = opened.setup(
        data,
        if current {
            &Against::Current
        } else {
            &Against::ItsOwn
        },
    )?;
    let before = opened
        .replay
        .header
        .stamped
        .clone()
        .or_else(|| opened.own_result(data));
    let (old_header, old_checks) = (opened.replay.header.clone(), opened.replay.checks.clone());
    let is_newly_marked = opened
        .setup(data, &Against::ItsOwn)
        .is_ok_and(|own| opened.replay.mark_if_edited(&own));
    let density = opened.replay.density().unwrap_or(Density::EverySecond);
    let run = opened.replay.stamp(&setup, density);

    if let Some(missed) = opened.replay.header.expect.missed(run.state()) {
        return Err(opened.locate(
            "expect",
            Error::new(missed).help("change `expect` first, if that is intended"),
        ));
    }
    if !force && !run.state().finished() && before.as_ref().is_some_and(|before| before.finished) {
        return Err(Error::new("the run no longer finishes")
            .help("`--force` blesses it anyway")
            .in_file(path.display()));
    }

    let replay = &mut opened.replay;
    let mut changes = before
        .map(|before| before.changes_to(&Stamp::of(run.state())))
        .unwrap_or_default();
    let is_repinned = old_header
        .pinned
        .as_ref()
        .is_some_and(|pinned| *pinned != setup.level);
    if is_repinned {
        replay.header.pin(&setup);
        changes.push("moved to today's level".to_owned());
    }
    if let Some(old) = old_header.rules.filter(|&old| old != setup.rules) {
        replay.header.rules = Some(setup.rules);
        changes.push(format!("rules {old} → {}", setup.rules));
    }
    if old_checks != replay.checks {
        changes.push(
            match old_checks
                .iter()
                .zip(&replay.checks)
                .find(|(old, new)| old != new)
            {
                Some((old, new)) => {
                    format!("checksums differ from tick {}", old.tick.min(new.tick))
                }
                None => format!(
                    "{} → {}",
                    count(old_checks.len(), "checksum"),
                    replay.checks.len()
                ),
            },
        );
    }
    changes.extend(is_newly_marked.then(|| "marked tool".to_owned()));
    if changes.is_empty() {
        return Ok(changes);
    }

    let bytes = match opened.source {
        Some(source) => {
            let old_fields = old_header.fields();
            let mut fields: Vec<_> = replay
                .header
                .fields()
                .into_iter()
                .filter(|it| !old_fields.contains(it))
                .collect();
            fields.push(("checks", checks_text(&replay.checks)));
            fields.extend(
                replay
                    .header
                    .pinned_text()?
                    .filter(|_| is_repinned)
                    .map(|level| ("pinned", level)),
            );
            let source = source.with_fields(&fields)?;
            source.root()?;
            source.edited(Vec::new())
        }
        None => binary::write(replay)?,
    };
    write_atomically(path, &bytes)?;
    Ok(changes)
}
