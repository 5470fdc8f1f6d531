//! Finding the ticks at which two runs were at the same place.
//!
//! Each run is sampled by distance, so that standing still adds nothing. Samples that are near each
//! other make pairs, and the best chain of pairs that goes forward in both runs is the answer.
//! It is a weighted longest common subsequence.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Anchor;
use super::track::{NEAR_PIXELS, Track, distance_squared, is_near};
use crate::value::{Rect, Vec2};

const SAMPLE_PIXELS: u64 = 8;
/// A longer section is sampled more thinly, which bounds the memory.
const MAX_SAMPLES: usize = 50_000;
/// A run that has been away from a cell for more samples than this passes it anew.
const AWAY_SAMPLES: usize = 12;
/// First passes are matched with first ones if they can be, and second with second. A death or a
/// fall is then charged to where it happened, and not to the ground that had to be covered again.
const SAME_PASS_WEIGHT: u32 = 5;
/// Of a cell that a run visits very often, only the first samples and the likeliest are tried.
const MAX_TRIED_PER_CELL: usize = 16;
/// Four cells of this size cover all that is near a point.
const CELL_PIXELS: i32 = 2 * NEAR_PIXELS;

struct Sample {
    tick: u32,
    position: Vec2,
    /// How many times the run has passed this place, counting this one.
    pass: u32,
}

/// A pair of samples, as the end of a chain.
struct Link {
    samples: [u32; 2],
    previous: Option<u32>,
}

/// A chain's score and its last link.
type Chain = (u32, Option<u32>);

/// The anchors within one section of each track, rising in both.
pub(super) fn align(tracks: [&Track; 2], sections: [RangeInclusive<u32>; 2]) -> Vec<Anchor> {
    let [our_section, their_section] = sections;
    let their_end = *their_section.end();
    let ours = sample(tracks[0], our_section);
    let theirs = sample(tracks[1], their_section);
    let mut anchors: Vec<Anchor> = Vec::new();
    for [our_index, their_index] in best_chain(&ours, &theirs) {
        // The other run may have come nearer between its samples than at one.
        let our = &ours[our_index];
        let from = theirs[their_index.saturating_sub(1)].tick;
        let to = theirs
            .get(their_index + 1)
            .map_or(their_end, |next| next.tick);
        let distance = |&tick: &u32| distance_squared(tracks[1].at(tick), our.position);
        if let Some(their_tick) = (from..=to).min_by_key(distance)
            && anchors.last().is_none_or(|last| last[1] < their_tick)
        {
            anchors.push([our.tick, their_tick]);
        }
    }
    anchors
}

fn sample(track: &Track, section: RangeInclusive<u32>) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    let mut passes = Passes::default();
    let min_gap_ticks = (section.end() - section.start()) / MAX_SAMPLES as u32;
    for tick in section {
        let position = track.at(tick);
        let is_due = samples.last().is_none_or(|last| {
            let has_moved = distance_squared(last.position, position) >= SAMPLE_PIXELS.pow(2);
            has_moved && tick - last.tick > min_gap_ticks
        });
        if is_due {
            let pass = passes.visit(position, samples.len());
            samples.push(Sample {
                tick,
                position,
                pass,
            });
        }
    }
    samples
}

/// For each cell, how often a run has passed near it, and the index of the last sample that did.
#[derive(Default)]
struct Passes(FxHashMap<Vec2, (u32, usize)>);

impl Passes {
    /// Takes in a sample, and returns the number of the pass that it belongs to.
    fn visit(&mut self, position: Vec2, index: usize) -> u32 {
        let cell = position / NEAR_PIXELS;
        for near in Rect::at(cell, Vec2::new(1, 1)).grown(1).points() {
            let (count, last_index) = self.0.entry(near).or_insert((1, index));
            *count += u32::from(index - *last_index > AWAY_SAMPLES);
            *last_index = index;
        }
        self.0[&cell].0
    }
}

/// The indices of the samples in the best chain, in order.
fn best_chain(ours: &[Sample], theirs: &[Sample]) -> Vec<[usize; 2]> {
    let mut cells: FxHashMap<Vec2, Vec<usize>> = FxHashMap::default();
    for (index, sample) in theirs.iter().enumerate() {
        let cell = sample.position / CELL_PIXELS;
        cells.entry(cell).or_default().push(index);
    }
    let mut chains = BestChains(vec![(0, None); theirs.len() + 1]);
    let mut links = Vec::new();
    for (our_index, our) in ours.iter().enumerate() {
        let likeliest = (our_index as u64 * theirs.len() as u64 / ours.len() as u64) as usize;
        // Going backwards keeps one sample of ours from being used twice in a chain.
        for their_index in candidates(&cells, our.position, likeliest)
            .into_iter()
            .rev()
        {
            let their = &theirs[their_index];
            if !is_near(our.position, their.position) {
                continue;
            }
            let (score, previous) = chains.best_before(their_index);
            let score = score + pair_score(our, their);
            if score > chains.best_before(their_index + 1).0 {
                chains.add(their_index, (score, Some(links.len() as u32)));
                let samples = [our_index as u32, their_index as u32];
                links.push(Link { samples, previous });
            }
        }
    }

    let mut chain = Vec::new();
    let (_, mut last) = chains.best_before(theirs.len());
    while let Some(index) = last {
        let link = &links[index as usize];
        chain.push(link.samples.map(|sample| sample as usize));
        last = link.previous;
    }
    chain.reverse();
    chain
}

/// The indices of the samples that may be near a position, in order.
fn candidates(cells: &FxHashMap<Vec2, Vec<usize>>, position: Vec2, likeliest: usize) -> Vec<usize> {
    let corner = (position - Vec2::new(NEAR_PIXELS, NEAR_PIXELS)) / CELL_PIXELS;
    let mut found = Vec::new();
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let Some(visits) = cells.get(&(corner + Vec2::new(x, y))) else {
            continue;
        };
        let middle = visits.partition_point(|&index| index < likeliest);
        let around = &visits[middle.saturating_sub(MAX_TRIED_PER_CELL)..];
        found.extend(visits.iter().take(MAX_TRIED_PER_CELL));
        found.extend(around.iter().take(2 * MAX_TRIED_PER_CELL));
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn pair_score(one: &Sample, other: &Sample) -> u32 {
    let closeness = match distance_squared(one.position, other.position).isqrt() {
        0..=4 => 4,
        5..=9 => 3,
        10..=15 => 2,
        _ => 1,
    };
    if one.pass == other.pass {
        closeness * SAME_PASS_WEIGHT
    } else {
        closeness
    }
}

/// The best chain that ends before any sample of the other run, as a Fenwick tree.
struct BestChains(Vec<Chain>);

impl BestChains {
    fn best_before(&self, mut index: usize) -> Chain {
        let mut best = (0, None);
        while index > 0 {
            // On a tie, the chain that ends sooner wins.
            if self.0[index].0 >= best.0 {
                best = self.0[index];
            }
            index &= index - 1;
        }
        best
    }

    fn add(&mut self, index: usize, chain: Chain) {
        let mut index = index + 1;
        while index < self.0.len() {
            if chain.0 > self.0[index].0 {
                self.0[index] = chain;
            }
            index += index & index.wrapping_neg();
        }
    }
}
