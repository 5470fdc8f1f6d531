//! Times the solver on each awkward level, on one thread and on two.
//!
//! `docs/performance.md` has the figures.

use std::time::{Duration, Instant};

use reprise::Reprise;
use reprise::engine::replay;
use reprise::engine::search::Search;
use reprise::engine::sim::Setup;

const TRIALS: usize = 5;
const TIME_LIMIT: Duration = Duration::from_secs(10);

fn main() {
    println!(
        "{:32} {:>9} {:>9} {:>6}  result",
        "level", "1 thread", "2 threads", "ratio"
    );
    for level in chosen_levels() {
        measure(&level);
    }
}

/// The levels whose paths contain every word on the command line.
fn chosen_levels() -> Vec<String> {
    let mut levels: Vec<String> = std::fs::read_dir("tests/levels")
        .unwrap()
        .map(|file| file.unwrap().path().display().to_string())
        .collect();
    levels.sort();
    for word in std::env::args().skip(1) {
        if !word.starts_with('-') {
            levels.retain(|level| level.contains(&word));
        }
    }
    levels
}

/// Prints a level's row. A search does the same work on any number of threads, so the ratio of
/// the times is the ratio of the speeds.
fn measure(level: &str) {
    let setup = Setup::<Reprise>::new(replay::level::<Reprise>(level).unwrap());
    let mut times = [Vec::new(), Vec::new()];
    let mut result = String::new();
    for threads in [1, 2].repeat(TRIALS) {
        let start = Instant::now();
        let solution = Search::default()
            .threads(threads)
            .time_limit(TIME_LIMIT)
            .solve(&setup);
        times[threads - 1].push(start.elapsed());
        result = match solution {
            Ok(inputs) => format!("{} ticks", inputs.ticks()),
            Err(unsolved) => unsolved.to_string(),
        };
        if threads == 2 && start.elapsed() >= TIME_LIMIT {
            break;
        }
    }
    let [one_thread, two_threads] = times.map(median_seconds);
    let ratio = one_thread / two_threads;
    println!("{level:32} {one_thread:8.3}s {two_threads:8.3}s {ratio:6.2}  {result}");
}

fn median_seconds(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64()
}
