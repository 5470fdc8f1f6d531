//! A game's counters, and the rules for their names.

use super::State;
use crate::value::Name;

/// The name of a number such as `coins`, and the function that reads it from a state.
///
/// `verify` reports each counter, and a replay's `expect` can demand its value.
///
/// ```
/// # use reprise_engine::example::Walk;
/// use reprise_engine::sim::{Counter, Run, Setup};
///
/// const DISTANCE: Counter<Walk> = ("distance", |state| state.globals.unsigned_abs());
///
/// let (_name, read) = DISTANCE;
/// let run = Run::new(&Setup::<Walk>::new(100));
/// assert_eq!(read(run.state()), 0);
/// ```
pub type Counter<S> = (&'static str, fn(&State<S>) -> u32);

pub(crate) const MAX_COUNTERS: usize = 63;

/// The keys that stand beside the counters in replays, reports and conditions.
#[rustfmt::skip]
const RESERVED_NAMES: &[&str] = &[
    "changes", "checks", "entities", "error", "file", "finish", "finish_by", "finished",
    "first_bad_tick", "globals", "hash", "input", "last_good_tick", "level", "marks", "outcome",
    "player", "random", "recorded", "rules", "seed", "splits", "status", "stock", "tick", "ticks",
    "upgrades", "violation",
];

/// Why these counters would spoil a replay or a report, if they would.
///
/// The function is `const` so that such a game does not build.
pub(super) const fn find_error<T>(counters: &[(&str, T)]) -> Option<&'static str> {
    if counters.len() > MAX_COUNTERS {
        return Some("a game has at most 63 counters");
    }
    let mut earlier = [""; MAX_COUNTERS];
    let mut index = 0;
    while index < counters.len() {
        let name = counters[index].0;
        if !is_well_formed(name.as_bytes()) {
            return Some(
                "a counter's name has up to 24 lower-case letters, digits and `_`, \
                 and starts with a letter",
            );
        }
        if is_among(name, RESERVED_NAMES) {
            return Some(
                "a counter has the name of a key that the engine writes, \
                 such as `level` or `ticks`",
            );
        }
        if is_among(name, &earlier) {
            return Some("two counters have the same name");
        }
        earlier[index] = name;
        index += 1;
    }
    None
}

const fn is_well_formed(name: &[u8]) -> bool {
    let mut rest = name;
    while let [b'a'..=b'z' | b'0'..=b'9' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && matches!(name, [b'a'..=b'z', ..]) && name.len() <= Name::MAX_LEN
}

/// Whether `names` has `name`. Written out because neither `contains` nor `==` on text is `const`.
const fn is_among(name: &str, mut names: &[&str]) -> bool {
    while let [other, tail @ ..] = names
        && !name.eq_ignore_ascii_case(other)
    {
        names = tail;
    }
    !names.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_for(names: &[impl AsRef<str>]) -> &'static str {
        let counters: Vec<_> = names.iter().map(|name| (name.as_ref(), ())).collect();
        find_error(&counters).unwrap_or("none")
    }

    #[test]
    fn names_that_would_spoil_a_replay_or_a_report_are_refused() {
        assert_eq!(
            error_for(&["deaths", "lap_2", "levels", &"x".repeat(24)]),
            "none"
        );
        for name in [
            "",
            "Coins",
            "2nd",
            "_x",
            "red-coins",
            "red coins",
            "münzen",
            &"x".repeat(25),
        ] {
            assert!(
                error_for(&["deaths", name]).contains("lower-case"),
                "{name}"
            );
        }
        for name in ["changes", "ticks", "violation"] {
            assert!(
                error_for(&["deaths", name]).contains("the engine writes"),
                "{name}"
            );
        }
        assert!(error_for(&["coins", "deaths", "coins"]).contains("the same name"));

        let many: Vec<_> = (0..=MAX_COUNTERS)
            .map(|number| format!("n{number}"))
            .collect();
        assert_eq!(error_for(&many[1..]), "none");
        assert!(error_for(&many).contains(&format!("at most {MAX_COUNTERS}")));
    }
}
