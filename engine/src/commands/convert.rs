use std::path::PathBuf;

use super::searching::replay_path;
use super::{Exit, Shell};
use crate::app::say;
use crate::replay::{Density, Opened, Status};
use crate::sim::Simulation;
use crate::wording::{count, printable};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Convert {
    /// A replay of either form
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// NAME.replay for binary, or NAME.replay.ron for text
    #[arg(value_name = "OUT", value_parser = replay_path)]
    output: PathBuf,
    /// Write a checksum for every tick, so that a desync is placed exactly
    #[arg(long, conflicts_with = "bare")]
    dense: bool,
    /// Write no checksums
    #[arg(long)]
    bare: bool,
    /// Name the level instead of embedding it, so that the replay follows edits
    #[arg(long)]
    link: bool,
}

impl Convert {
    pub fn run<S: Simulation>(self, shell: &Shell) -> Result<Exit> {
        let mut opened = Opened::<S>::open(&self.input)?;
        if opened.source.is_some()
            && self
                .output
                .canonicalize()
                .is_ok_and(|out| self.input.canonicalize().is_ok_and(|it| it == out))
        {
            let error = Error::new("converting a text replay onto itself would lose its comments");
            return Err(error
                .help("give another name, or use `bless`")
                .in_file(self.output.display())
                .unusable());
        }
        let level = opened.level(&shell.data);
        if self.link {
            (opened.replay.header.pinned, opened.replay.header.rules) = (None, None);
        }
        let (verdict, run, setup) = opened.judge_as_it_is(&shell.data, |_| {})?;
        Exit::warn(&verdict);

        let replay = &mut opened.replay;
        if let Ok(level) = level {
            replay.header.level = level.name_in(&self.output);
        }
        if !self.link {
            replay.header.pin(&setup);
        }
        if verdict.status() == Status::Desync && (self.dense || self.bare) {
            replay.mark_if_edited(&setup);
            say("  note: the new file does not keep the failing checksums");
        }
        match replay.density() {
            _ if self.bare => replay.strip_checks(),
            _ if self.dense => drop(replay.stamp(&setup, Density::EveryTick)),
            None => drop(replay.stamp(&setup, Density::EverySecond)),
            Some(_) if verdict.status() == Status::Truncated => replay.stamp_end(run.state()),
            // Stale checksums stay stale: only `bless` vouches for a change.
            Some(_) => {}
        }
        replay.save(&self.output)?;
        say(printable(&format!(
            "Wrote {}: {}",
            self.output.display(),
            count(replay.inputs().ticks(), "tick")
        )));
        Ok(Exit::Yes)
    }
}
