//! Comparisons of made-up tracks, whose true gains and losses are known.

use std::sync::Arc;

use super::*;
use crate::value::Random;

/// Builds a track at two pixels a tick.
#[derive(Clone)]
struct Walk(Track);

impl Walk {
    fn new() -> Self {
        Self(Track {
            positions: vec![Vec2::ZERO],
            ..Track::default()
        })
    }

    fn here(&self) -> Vec2 {
        self.0.at(self.0.ticks())
    }

    fn to(mut self, x: i32, y: i32) -> Self {
        let start = self.here();
        let way = Vec2::new(x, y) - start;
        let ticks = way.x.abs().max(way.y.abs()) / 2;
        self.0
            .positions
            .extend((1..=ticks).map(|tick| start + way * tick / ticks));
        self
    }

    fn wait(mut self, ticks: usize) -> Self {
        let here = self.here();
        self.0.positions.extend(vec![here; ticks]);
        self
    }

    fn split(mut self) -> Self {
        self.0.splits.push((self.here(), self.0.ticks()));
        self
    }

    fn die_and_return_to(mut self, x: i32) -> Self {
        self.0.death_ticks.push(self.0.ticks());
        self.0.positions.push(Vec2::new(x, 0));
        self
    }

    fn finish(mut self) -> Track {
        self.0.is_finished = true;
        self.0
    }
}

/// Asserts that all of the loss is in one stretch, which passes `x`, and returns that stretch.
#[track_caller]
fn only_loss(slow: &Track, fast: &Track, x: i32) -> Stretch {
    let losses = Comparison::new(slow, fast).costliest(usize::MAX);
    assert_eq!(losses.len(), 1, "{losses:?}");
    let loss = losses[0];
    assert_eq!(loss.loss_ticks() as u32, slow.ticks() - fast.ticks());
    let (left, right) = (loss.from.x.min(loss.to.x), loss.from.x.max(loss.to.x));
    assert!((left..=right).contains(&x), "{loss:?}");
    loss
}

#[test]
fn a_wait_is_charged_to_where_it_was() {
    let fast = Walk::new().to(3000, 0).finish();
    let slow = Walk::new().to(1300, 0).wait(500).to(3000, 0).finish();
    only_loss(&slow, &fast, 1300);
}

#[test]
fn a_death_is_charged_to_where_it_was_and_not_to_the_way_back() {
    let start = Walk::new().to(500, 0).split();
    let fast = start.clone().to(3000, 0).finish();
    // The second pass is nearer to the fast run's line than the first.
    let first_pass = start.to(510, -10).to(2000, -10);
    let slow = first_pass.die_and_return_to(500).to(3000, 0).finish();
    let worst = Comparison::new(&slow, &fast).costliest(1)[0];
    assert!((worst.from.x..worst.to.x).contains(&2000), "{worst:?}");
    assert!(worst.loss_ticks() >= 745, "{worst:?}");
    assert_eq!(worst.deaths, [1, 0]);
}

#[test]
fn a_fall_back_is_charged_to_where_it_began() {
    let fast = Walk::new().to(3000, 0).finish();
    let slow = Walk::new().to(2000, 0).to(600, 0).to(3000, 0).finish();
    only_loss(&slow, &fast, 2000);
}

#[test]
fn a_way_back_that_both_runs_take_is_matched_with_itself() {
    let out = Walk::new().to(1800, 0);
    let fast = out.clone().to(0, 0).finish();
    let slow = out.to(900, 0).wait(200).to(0, 0).finish();
    let loss = only_loss(&slow, &fast, 900);
    assert!(loss.from.x > loss.to.x, "{loss:?}");
}

#[test]
fn another_route_costs_nothing_outside_it() {
    let fast = Walk::new().to(4000, 0).finish();
    let detour = Walk::new().to(1500, 0).to(1500, 400).to(2500, 400);
    let slow = detour.to(2500, 0).to(4000, 0).finish();
    for stretch in Comparison::new(&slow, &fast).stretches {
        let is_outside = stretch.to.x < 1450 || stretch.from.x > 2550;
        assert!(!is_outside || stretch.loss_ticks() == 0, "{stretch:?}");
        assert!(stretch.ticks[1] <= 300, "{stretch:?}");
    }
}

#[test]
fn an_unfinished_run_is_compared_as_far_as_it_got() {
    let finished = Walk::new().to(3000, 0).finish();
    let stopped = Walk::new().wait(30).to(1000, 0).wait(400).0;
    let comparison = Comparison::new(&stopped, &finished);
    let last = comparison.stretches.last().unwrap();
    assert!(last.to.x.abs_diff(1000) <= 24, "{last:?}");
    assert_eq!(comparison.gap_at(300), Some(30));
    assert_eq!(comparison.gap_at(900), None);
}

fn wander(random: &mut Random) -> Track {
    let mut walk = Walk::new();
    for _ in 0..random.index(12) {
        let x = random.range(-2..=6) * 100;
        walk = match random.index(5) {
            0 => walk.wait(random.index(600)),
            1 => walk.die_and_return_to(x),
            2 => walk.to(x, 0).split(),
            _ => walk.to(x, random.range(-1..=1) * 60),
        };
    }
    walk.finish()
}

#[test]
fn the_stretches_of_any_two_runs_add_up_and_mirror_each_other() {
    let random = &mut Random::new(21);
    for _ in 0..400 {
        let runs = [wander(random), wander(random)];
        let forward = Comparison::new(&runs[0], &runs[1]);
        for (index, run) in runs.iter().enumerate() {
            let ticks = forward.stretches.iter().map(|stretch| stretch.ticks[index]);
            assert_eq!(ticks.sum::<u32>(), run.ticks());
            assert_eq!(Comparison::new(run, run).costliest(1), []);
        }
        if runs[0].ticks() != runs[1].ticks() {
            let backward = Comparison::new(&runs[1], &runs[0]).stretches;
            let gains = backward.iter().map(|stretch| -stretch.loss_ticks());
            assert!(forward.stretches.iter().map(Stretch::loss_ticks).eq(gains));
        }
    }
}

/// The live gap on each tick of a run.
fn live_gaps(run: &Track, rival: Track) -> Vec<i32> {
    let mut pace = Pace::new(Arc::new(rival), [0, 0]);
    let gap_on = |tick| {
        pace.update(tick, run.at(tick), &[]);
        pace.gap_ticks
    };
    (0..=run.ticks()).map(gap_on).collect()
}

#[test]
fn the_live_gap_shows_what_a_death_cost_and_holds_while_both_runs_wait() {
    let start = Walk::new().to(400, 0).wait(200).to(1000, 0);
    let run = start.clone().die_and_return_to(0).to(2000, 0).finish();
    let gaps = live_gaps(&run, start.to(2000, 0).finish());
    assert!(gaps[..=700].iter().all(|&gap| gap == 0));
    assert_eq!(gaps[1000], 501);
    assert_eq!(gaps.last(), Some(&501));
}

#[test]
fn the_live_gap_holds_on_another_route_until_the_two_meet() {
    let high_road = Walk::new().to(400, 0).to(500, -100).to(1500, -100);
    let run = high_road.to(1600, 0).to(2000, 0).finish();
    let gaps = live_gaps(&run, Walk::new().to(2000, 0).finish());
    assert!(gaps.iter().all(|gap| gap.abs() < 15), "{gaps:?}");
    assert_eq!(gaps.last(), Some(&0));
}
