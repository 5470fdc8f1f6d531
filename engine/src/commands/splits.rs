//! The command `splits`, which sums up the user's attempts at a level or a whole game.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::environment::{print, print_escaped, print_warnings};
use super::play::parse_upgrades;
use super::{Environment, Exit, lss};
use crate::app::print_message;
use crate::files::{Kind, write_atomically};
use crate::replay::{Ends, LevelRef, PastRuns, Splits, segment_name};
use crate::sim::{Setup, Simulation, clock};
use crate::stock::{Hooks, View};
use crate::wording::{count, printable};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct SplitsCommand {
    /// A level's id or path. For whole-game runs, a pack or the name of the game's own, such as
    /// `campaign`
    what: PathBuf,
    /// Also write them as a file for LiveSplit
    #[arg(short, long, value_name = "OUT.lss")]
    output: Option<PathBuf>,
    /// Count the runs with these upgrades, with commas between them [default: none]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    upgrades: Vec<String>,
    /// Count the runs of so many players [default: 1]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// One segment of the route. The field names are JSON keys, and must stay.
#[derive(Serialize)]
pub(super) struct Row {
    pub name: String,
    /// The best run's time at the segment's end.
    pub split_ticks: Option<u32>,
    /// The best run's time through the segment.
    ticks: Option<u32>,
    pub best_ticks: Option<u32>,
    /// `None` if no attempt has completed the segment.
    #[serde(skip)]
    pub ends: Option<Ends>,
}

impl SplitsCommand {
    pub fn run<V: View>(self, environment: &Environment, hooks: &Hooks<V>) -> Result<Exit> {
        if let Some(path) = &self.output {
            Kind::Splits.check_output(path)?;
        }
        let (level, mut setup) = self.load(environment, hooks)?;
        setup.upgrades = parse_upgrades(&self.upgrades, V::Game::UPGRADES)?;
        setup.players = Setup::<V::Game>::check_players(self.players.unwrap_or(1))?;
        let past = PastRuns::find(&level, &setup, &environment.home()?, &environment.data);
        print_warnings(&past.faults);
        let splits = &past.splits;
        let rows = rows_of(splits, &setup);
        let title = setup.title().map_or_else(|| level.slug(), str::to_owned);
        let finished = splits
            .attempts()
            .iter()
            .filter(|attempt| attempt.finished)
            .count();
        if self.json {
            print(json!({
                "name": title,
                "attempts": splits.attempt_count(),
                "finished": finished,
                "best_ticks": splits.best_ticks(),
                "sum_of_best_ticks": splits.sum_of_best(),
                "segments": rows,
            }))?;
        } else {
            let attempts = count(splits.attempt_count(), "attempt");
            print_escaped(&format!("{title}: {attempts}, {finished} finished"))?;
            print(to_table(&rows, splits))?;
        }
        if let Some(path) = &self.output {
            let bytes = lss::write(V::TITLE, &title, &rows, splits);
            write_atomically(path, &bytes.expect("writing to memory cannot fail"))?;
            print_message(printable(&format!("Wrote {}", path.display())));
        }
        Ok(if past.faults.is_empty() {
            Exit::Yes
        } else {
            Exit::No
        })
    }

    fn load<V: View>(
        &self,
        environment: &Environment,
        hooks: &Hooks<V>,
    ) -> Result<(LevelRef, Setup<V::Game>)> {
        if let Some(game) = hooks.whole_game(&self.what, &environment.data)? {
            return Ok((game.first, game.setup));
        }
        let level = environment
            .find_level(&self.what)
            .map_err(Error::unusable)?;
        let setup = Setup::new(environment.load_level::<V::Game>(&level)?);
        Ok((level, setup))
    }
}

/// The segments that are known, and then those that no attempt has completed.
fn rows_of<S: Simulation>(splits: &Splits, setup: &Setup<S>) -> Vec<Row> {
    let route = splits.route();
    let has_best = splits.best().is_some();
    let count = match &setup.series {
        Some(series) => series.later.len() + 1,
        None => route.len() + usize::from(!has_best),
    };
    let row = |index: usize| {
        let segment = route.get(index).copied();
        let in_best_run = segment.filter(|_| has_best);
        Row {
            name: segment_name(setup, index, index + 1 == count),
            split_ticks: in_best_run.map(|segment| segment.end_tick),
            ticks: in_best_run.map(|segment| segment.ticks),
            best_ticks: segment.and_then(|segment| splits.best_segment(segment)),
            ends: segment.map(|segment| segment.ends()),
        }
    };
    (0..count).map(row).collect()
}

fn to_table(rows: &[Row], splits: &Splits) -> String {
    let time = |ticks: Option<u32>| ticks.map_or("-".to_owned(), clock);
    let line = |name: &str, [split, own, best, spare]: [String; 4]| {
        format!(
            "{:24}{split:>11}{own:>11}{best:>14}{spare:>11}",
            printable(name)
        )
    };
    let headings = ["Best run", "Segment", "Best segment", "To gain"].map(str::to_owned);
    let mut lines = vec![String::new(), line("", headings)];
    for row in rows {
        let spare = row.ticks.zip(row.best_ticks).map(|(own, best)| own - best);
        lines.push(line(
            &row.name,
            [row.split_ticks, row.ticks, row.best_ticks, spare].map(time),
        ));
    }
    lines.push(String::new());
    lines.push(format!("Best run     {}", time(splits.best_ticks())));
    lines.push(format!("Sum of best  {}", time(splits.sum_of_best())));
    lines.join("\n")
}
