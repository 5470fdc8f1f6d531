//! The command `compare`, which says where one run gains and loses time against another.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::environment::{print, print_escaped, print_warnings};
use super::named_runs::is_best;
use super::{Environment, Exit};
use crate::app::Context;
use crate::files::{Kind, write_atomically};
use crate::replay::{Comparison, LevelRef, PlayOn, ReplayFile, Stretch, Track, segment_name};
use crate::sim::{Run, Setup, Simulation, clock};
use crate::stock::export::draw_plot;
use crate::stock::{self, View, seconds, time_gap};
use crate::wording::{count, printable};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Compare {
    /// A replay, a bundled level's id for its run, or `best` for your record
    a: PathBuf,
    /// The run to measure it against, likewise
    b: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Also draw the gap as a graph
    #[arg(long, value_name = "OUT.png")]
    plot: Option<PathBuf>,
}

/// One of the two runs, played through.
struct Played<S: Simulation> {
    opened: ReplayFile<S>,
    level: LevelRef,
    setup: Setup<S>,
    track: Track,
    exit: Exit,
}

impl Compare {
    pub fn run<V: View>(self, environment: &Environment) -> Result<Exit> {
        if let Some(path) = &self.plot {
            Kind::Png.check_output(path)?;
        }
        let [a, b] = self.open_both::<V::Game>(environment)?;
        check_same_level(&a, &b)?;
        let comparison = Comparison::new(&a.track, &b.track);
        let names = [&self.a, &self.b].map(|path| printable(&path.to_string_lossy()));
        if let Some(path) = &self.plot {
            let cx = Context::without_app(&environment.data, stock::bindings::<V>())
                .map_err(Error::unusable)?;
            let names = [&*names[0], &*names[1]];
            let plot = draw_plot(names, &a.track, &comparison, &cx);
            write_atomically(path, &plot.to_png()?)?;
        }
        if self.json {
            print(to_json(&comparison))?;
        } else {
            for (label, name, run) in [("A", &names[0], &a), ("B", &names[1], &b)] {
                let outcome = if run.track.is_finished {
                    "finished"
                } else {
                    "unfinished"
                };
                print_escaped(&format!(
                    "{label}: {name}, {outcome} in {}",
                    clock(run.track.ticks())
                ))?;
            }
            print(to_table(&comparison, &a))?;
        }
        Ok(a.exit.max(b.exit))
    }

    /// The run that is not `best` is opened first, since it says which record is meant.
    fn open_both<S: Simulation>(&self, environment: &Environment) -> Result<[Played<S>; 2]> {
        match (is_best(&self.a), is_best(&self.b)) {
            (true, true) => {
                let error =
                    Error::new("one of the two has to be a run, to say which level is meant");
                Err(error.help("a bundled level's id will do").unusable())
            }
            (true, false) => {
                let b = Played::open(&self.b, environment)?;
                Ok([b.record(environment)?, b])
            }
            (false, true) => {
                let a = Played::open(&self.a, environment)?;
                let b = a.record(environment)?;
                Ok([a, b])
            }
            (false, false) => Ok([
                Played::open(&self.a, environment)?,
                Played::open(&self.b, environment)?,
            ]),
        }
    }
}

impl<S: Simulation> Played<S> {
    fn open(argument: &Path, environment: &Environment) -> Result<Self> {
        let opened = match environment.bundled_run(argument) {
            Some(bundled) => bundled?,
            None => ReplayFile::open(argument)?,
        };
        Self::play(opened, environment)
    }

    fn play(opened: ReplayFile<S>, environment: &Environment) -> Result<Self> {
        let (verdict, _, setup) = opened.verify_as_recorded(&environment.data, |_| {})?;
        Ok(Self {
            level: opened.level_or_bundled_id(&environment.data),
            track: Track::trace(Run::new(&setup), opened.replay.inputs()),
            exit: Exit::warn(&verdict),
            setup,
            opened,
        })
    }

    /// The name of the level that begins at a tick of a whole-game run.
    fn level_starting_at(&self, tick: u32) -> Option<String> {
        let later_starts = self.track.splits.iter().map(|&(_, tick)| tick);
        let index = [0]
            .into_iter()
            .chain(later_starts)
            .position(|start| start == tick)?;
        let name = || printable(&segment_name(&self.setup, index, false));
        self.track.is_series.then(name)
    }

    /// The user's record on this run's level: as that is today if it is a bundled one.
    fn record(&self, environment: &Environment) -> Result<Self> {
        let today = match self.level {
            LevelRef::Bundled(_) => self.opened.setup(&environment.data, &PlayOn::Current).ok(),
            LevelRef::File(_) => None,
        };
        let setup = today.as_ref().unwrap_or(&self.setup);
        Self::play(environment.best_run(&self.level, setup)?, environment)
    }
}

/// Refuses runs of different levels, and warns of runs of two versions of one.
fn check_same_level<S: Simulation>(a: &Played<S>, b: &Played<S>) -> Result<()> {
    let is_same_level = a.setup.level == b.setup.level;
    let has_same_name = a.level.slug() == b.level.slug();
    if !(is_same_level || has_same_name) || a.track.is_series != b.track.is_series {
        let [one, other] = [a, b].map(|run| run.opened.replay.header.subject());
        let message = format!("these runs are of different levels, `{one}` and `{other}`");
        return Err(Error::new(message).unusable());
    }
    if !is_same_level {
        print_warnings(&[Error::new(
            "these runs are of different versions of the level",
        )]);
    }
    Ok(())
}

fn to_json(comparison: &Comparison) -> serde_json::Value {
    let stretches = comparison.stretches.iter().map(|stretch| {
        json!({
            "from": stretch.from,
            "to": stretch.to,
            "ticks": stretch.ticks,
            "deaths": stretch.deaths,
        })
    });
    json!({"ticks": comparison.ticks, "stretches": Vec::from_iter(stretches)})
}

fn to_table<S: Simulation>(comparison: &Comparison, first: &Played<S>) -> String {
    if comparison.stretches.is_empty() {
        return "These runs have no stretch in common.".to_owned();
    }
    let row = |[at, from, to, a, b, loss, total]: [&str; 7], remark: &str| {
        let row = format!("{at:>10}  {from:14}{to:14}{a:>8}{b:>8}{loss:>9}{total:>9}  {remark}");
        row.trim_end().to_owned()
    };
    let headings = ["A's clock", "From", "To", "A", "B", "A - B", "In all"];
    let mut lines = vec![String::new(), row(headings, "")];
    let costliest = comparison.costliest(3);
    for stretch in &comparison.stretches {
        lines.extend(first.level_starting_at(stretch.start_ticks[0]));
        let [from, to] = [stretch.from, stretch.to].map(|place| format!("{place:?}"));
        let [a, b] = stretch.ticks.map(seconds);
        let [loss, total] = [stretch.ticks, stretch.end_ticks()].map(|[a, b]| time_gap(a, b).0);
        let at = clock(stretch.start_ticks[0]);
        let rank = costliest.iter().position(|costly| costly == stretch);
        lines.push(row(
            [&at, &from, &to, &a, &b, &loss, &total],
            &remark_on(stretch, rank),
        ));
    }
    let compared = comparison
        .stretches
        .last()
        .map_or([0, 0], Stretch::end_ticks);
    if compared != comparison.ticks {
        lines.push("That is as far as both runs got.".to_owned());
    }
    lines.join("\n")
}

/// `rank` is the stretch's place among those that cost most.
fn remark_on(stretch: &Stretch, rank: Option<usize>) -> String {
    let ranks = ["A's worst", "second worst", "third worst"];
    let mut remarks = Vec::from_iter(rank.map(|rank| ranks[rank].to_owned()));
    for (run, deaths) in ["A", "B"].into_iter().zip(stretch.deaths) {
        if deaths > 0 {
            remarks.push(format!("{} of {run}", count(deaths, "death")));
        }
    }
    remarks.join(", ")
}
