//! A host could send a level that freezes the window, so a series of slow updates ends the match.

use std::time::Duration;

const SLOW: Duration = Duration::from_millis(100);
const MAX_IN_A_ROW: u32 = 8;

#[derive(Default)]
pub(super) struct SlowUpdates {
    in_a_row: u32,
}

impl SlowUpdates {
    /// Counts an update, and returns whether it is the one that ends the match.
    pub fn are_too_many_after(&mut self, update_time: Duration) -> bool {
        if update_time > SLOW {
            self.in_a_row += 1;
        } else {
            self.in_a_row = 0;
        }
        self.in_a_row == MAX_IN_A_ROW
    }
}

#[test]
fn one_quick_update_starts_the_count_again() {
    let mut updates = SlowUpdates::default();
    let milliseconds = [[101; 7].as_slice(), &[100], &[101; 8]].concat();
    let mut times = milliseconds.into_iter().map(Duration::from_millis);
    let last = times.position(|time| updates.are_too_many_after(time));
    assert_eq!(last, Some(15));
}
