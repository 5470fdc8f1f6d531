//! However slow a tick is, a search stops in time, because it plays no more once it is told to.

use std::sync::atomic::{AtomicU32, Ordering};

use super::*;

/// Asks a search to stop after so many ticks of all its runs together, and goes on counting.
#[derive(Clone, Default)]
pub struct Fuse {
    length_ticks: u32,
    burnt_ticks: Arc<AtomicU32>,
    stop: Stop,
}

impl Fuse {
    pub fn burn(&self) {
        if self.burnt_ticks.fetch_add(1, Ordering::Relaxed) + 1 == self.length_ticks {
            self.stop.ask_with_no_grace();
        }
    }
}

/// A fuse is no part of a level.
impl PartialEq for Fuse {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[test]
fn every_search_stops_within_a_tick_wherever_it_has_got_to() {
    // A checked tick is also played again from a copy, and from a saved state.
    const MAX_TICKS_AFTER_STOP: u32 = 3;
    let old = inputs(&[
        (300, &[]),
        (37, &[Up]),
        (1, &[Ring]),
        (300, &[]),
        (99, &[Up]),
    ]);
    type Job = fn(Search, &Setup<Lift>, &Inputs<Button>);
    let jobs: [(&str, Job); 6] = [
        ("solve", |search, setup, _| {
            drop(search.coarse(600).solve(setup))
        }),
        ("shorten", |search, setup, old| {
            drop(search.shorten(setup, old))
        }),
        ("repair", |search, setup, old| {
            drop(search.repair(setup, &old.rows(0..700), Some(setup)))
        }),
        ("shrink", |search, setup, old| {
            drop(search.shrink(setup, old, |state| state.finished()))
        }),
        ("shrink a violation", |search, setup, old| {
            drop(search.shrink_to(setup, old, Condition::Violation(None)))
        }),
        ("fuzz", |search, setup, _| drop(search.fuzz(setup, 20_000))),
    ];
    for (name, job) in jobs {
        let mut stop_count = 0;
        for length_ticks in (0..16).map(|power| 3 << power) {
            let fuse = Fuse {
                length_ticks,
                ..Fuse::default()
            };
            let level = Lift::clone(&lift(100, None, Bug::Jams).level);
            let setup = Setup::new(Lift {
                fuse: fuse.clone(),
                ..level
            });
            job(
                Search::default().threads(1).with_stop(fuse.stop),
                &setup,
                &old,
            );

            let burnt_ticks = fuse.burnt_ticks.load(Ordering::Relaxed);
            assert!(
                burnt_ticks <= length_ticks + MAX_TICKS_AFTER_STOP,
                "{name} played {burnt_ticks} ticks, and was stopped after {length_ticks}"
            );
            stop_count += u32::from(burnt_ticks >= length_ticks);
        }
        assert!(stop_count >= 4, "{name} was over too soon to be stopped");
    }
}
