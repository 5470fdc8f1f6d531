//! The solver on each awkward level, and on one thread beside two. `docs/performance.md` has the figures.

use std::time::{Duration, Instant};

use reprise::Reprise;
use reprise::engine::replay;
use reprise::engine::search::Search;
use reprise::engine::sim::Setup;

const TRIALS: usize = 5;
const LIMIT: Duration = Duration::from_secs(10);

/// A search is the same work at any number of threads, so the ratio of the times is the ratio of the speeds.
fn main() {
    let files = std::fs::read_dir("tests/levels")
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut levels: Vec<String> = files.map(|path| path.display().to_string()).collect();
    levels.sort();
    levels.retain(|level| {
        std::env::args()
            .skip(1)
            .all(|wanted| wanted.starts_with('-') || level.contains(&wanted))
    });

    println!(
        "{:32} {:>9} {:>9} {:>6}  result",
        "level", "1 thread", "2 threads", "ratio"
    );
    for level in levels {
        let setup = Setup::<Reprise>::new(replay::level::<Reprise>(&level).unwrap());
        let (mut times, mut result) = ([Vec::new(), Vec::new()], String::new());
        for threads in [1, 2].repeat(TRIALS) {
            let start = Instant::now();
            let found = Search::default()
                .threads(threads)
                .time_limit(LIMIT)
                .solve(&setup);
            times[threads - 1].push(start.elapsed());
            result = found.map_or_else(
                |unsolved| unsolved.to_string(),
                |inputs| format!("{} ticks", inputs.ticks()),
            );
            if threads == 2 && start.elapsed() >= LIMIT {
                break;
            }
        }
        let [one, two] = times.map(|mut times| {
            times.sort();
            times[times.len() / 2].as_secs_f64()
        });
        println!(
            "{level:32} {one:8.3}s {two:8.3}s {:6.2}  {result}",
            one / two
        );
    }
}
