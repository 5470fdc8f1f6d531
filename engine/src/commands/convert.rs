//! The command `convert`, between the binary and text forms of a replay.

use std::path::PathBuf;

use super::environment::print_note;
use super::searching::parse_replay_path;
use super::{Environment, Exit};
use crate::app::print_message;
use crate::files::{Kind, folder_of, is_same_file};
use crate::replay::{Density, PlayOn, ReplayFile, Status};
use crate::sim::Simulation;
use crate::wording::{count, printable};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Convert {
    /// A replay of either form
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// NAME.replay for binary, or NAME.replay.ron for text
    #[arg(value_name = "OUT", value_parser = parse_replay_path)]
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
    pub fn run<S: Simulation>(self, environment: &Environment) -> Result<Exit> {
        Kind::Replay.check_output(&self.output)?;
        let mut opened = ReplayFile::<S>::open(&self.input)?;
        if is_same_file(&self.input, &self.output) {
            self.check_nothing_is_lost(&opened, environment)
                .map_err(|error| error.in_file(self.output.display()).unusable())?;
        }
        let level = opened.level(&environment.data);
        // Stale checksums are the only sign that a recording was edited, so mark it before they go.
        let loses_evidence =
            self.dense || self.bare || self.link || opened.replay.density().is_none();
        if loses_evidence && opened.replay.mark_if_edited() {
            print_note("this recording has been edited, so it is marked `tool`");
        }
        if self.link {
            opened.replay.header.pinned = None;
            opened.replay.header.rules = None;
        }
        let (verdict, run, setup) = opened.verify_as_recorded(&environment.data, |_| {})?;
        Exit::warn(&verdict);

        let lacks_end = opened.lacks_end();
        let replay = &mut opened.replay;
        if let Ok(level) = level {
            replay.header.level = level.name_in(&self.output);
        }
        if let Some(series) = &mut replay.header.series {
            *series = series.named_for(&self.output, folder_of(&self.input));
        }
        if !self.link {
            replay.header.pin(&setup);
        }
        if verdict.status() == Status::Desync && (self.dense || self.bare) {
            print_note("the new file does not keep the failing checksums");
        }
        // Unless a flag replaces them, stale checksums stay: only `bless` vouches for a change.
        if self.bare {
            replay.strip_checks();
        } else if self.dense {
            replay.stamp(&setup, Density::EveryTick);
        } else if replay.density().is_none() {
            replay.stamp(&setup, Density::EverySecond);
        } else if lacks_end && verdict.status() == Status::Truncated {
            replay.stamp_end(run.state());
        }
        replay.save(&self.output)?;

        let ticks = count(replay.inputs().ticks(), "tick");
        let message = format!("Wrote {}: {ticks}", self.output.display());
        print_message(printable(&message));
        Ok(Exit::Yes)
    }

    /// Refuses to convert a file onto itself if that would lose what only this file has.
    fn check_nothing_is_lost<S: Simulation>(
        &self,
        opened: &ReplayFile<S>,
        environment: &Environment,
    ) -> Result<()> {
        if opened.source.is_some() {
            let error = Error::new("converting a text replay onto itself would lose its comments");
            return Err(error.help("give another name, or use `bless`"));
        }
        let setup = |play_on| opened.setup(&environment.data, &play_on);
        if self.link && setup(PlayOn::Recorded)? != setup(PlayOn::Current)? {
            let error =
                Error::new("the level has changed, so linking would lose the one that was played");
            return Err(
                error.help("give another name, or first move the run with `bless --current`")
            );
        }
        Ok(())
    }
}
