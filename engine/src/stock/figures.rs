//! A run's times and counters, as text for the screen.

use std::cmp::Ordering;

use crate::draw::Color;
use crate::sim::{Simulation, State, clock};
use crate::wording::sentence_case;

/// How a time compares with another, such as `-0.45` in green or `+1.20` in red.
#[doc(hidden)]
pub fn time_gap(ticks: u32, other_ticks: u32) -> (String, Color) {
    let (sign, color) = match ticks.cmp(&other_ticks) {
        Ordering::Less => ("-", Color::GOOD),
        Ordering::Equal => ("", Color::TEXT),
        Ordering::Greater => ("+", Color::BAD),
    };
    let gap = seconds(ticks.abs_diff(other_ticks));
    (format!("{sign}{gap}"), color)
}

/// A time without its leading zeros, such as `3.45`.
pub(crate) fn seconds(ticks: u32) -> String {
    let time = clock(ticks);
    let short = time.strip_prefix("0:0").or(time.strip_prefix("0:"));
    short.unwrap_or(&time).to_owned()
}

/// A remark on how a time compares with the record before it.
#[doc(hidden)]
pub fn compare_with_best(ticks: u32, best_ticks: Option<u32>) -> (String, Color) {
    let Some(best_ticks) = best_ticks else {
        return ("Your first time on the chart".to_owned(), Color::GOOD);
    };
    let (difference, _) = time_gap(ticks, best_ticks);
    if ticks < best_ticks {
        (format!("New best!  {difference}"), Color::GOOD)
    } else {
        let best = clock(best_ticks);
        (format!("Best {best}   {difference}"), Color::DIM)
    }
}

/// Each of the game's counters, such as `Coins 12    Deaths 3`.
pub(super) fn counters_line<S: Simulation>(state: &State<S>) -> String {
    let counts = state.counts();
    let labels = counts.map(|(name, count)| format!("{} {count}", sentence_case(name)));
    Vec::from_iter(labels).join("    ")
}
