//! Prints what `livesplit-core` finds in the `.lss` file that is named, with times in ticks.

use livesplit_core::Time;
use livesplit_core::run::parser::livesplit;

fn main() {
    let path = std::env::args().nth(1).expect("name a file");
    let text = std::fs::read_to_string(path).expect("the file can be read");
    let run = livesplit::parse(&text).expect("the file is LiveSplit's");
    let history = run.attempt_history().iter();
    let dated = history.filter(|attempt| attempt.started().is_some());
    println!("{}: {}", run.game_name(), run.category_name());
    println!("{} attempts, {} dated", run.attempt_count(), dated.count());
    for segment in run.segments() {
        let split = ticks(segment.personal_best_split_time());
        let best = ticks(segment.best_segment_time());
        let times = segment.segment_history().iter().count();
        println!("{}: at {split}, best {best} of {times}", segment.name());
    }
}

fn ticks(time: Time) -> String {
    match time.game_time {
        Some(time) => (time.total_seconds() * 60.0).round().to_string(),
        None => "none".to_owned(),
    }
}
