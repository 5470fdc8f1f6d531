//! The ECS beside hecs and shipyard, on the same systems. `docs/performance.md` has the figures.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use reprise_engine::ecs::World;
use serde::{Deserialize, Serialize};
use shipyard::{IntoIter, View, ViewMut};

macro_rules! components {
    ($($Name:ident($($field:ty),*);)*) => {
        $(#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        struct $Name($($field),*);

        impl shipyard::Component for $Name {
            type Tracking = shipyard::track::Untracked;
        })*
        reprise_engine::components! { struct Parts { $($Name),* } }
    };
}

components! {
    Position(i32, i32);
    Velocity(i32, i32);
    Health(i32);
    Size(u16, u16);
}

type Bundle = (Position, Velocity, Health, Size);

const COUNTS: [u32; 3] = [100, 10_000, 1_000_000];

fn bundle(index: u32) -> Bundle {
    (
        Position(index as i32, 0),
        Velocity(1, 2),
        Health(3),
        Size(4, 5),
    )
}

fn advance((position, velocity): (&mut Position, &Velocity)) {
    (position.0, position.1) = (
        position.0.wrapping_add(velocity.0),
        position.1.wrapping_add(velocity.1),
    );
}

/// With `mixed`, a scattered third of the entities have no velocity, as in a game with
/// several kinds of thing.
fn worlds(count: u32, mixed: bool) -> (World<Parts>, hecs::World, shipyard::World) {
    let mut ours = World::new(2 * count);
    let mut hecs = hecs::World::new();
    let mut shipyard = shipyard::World::new();
    for index in 0..count {
        let all @ (position, _, health, size) = bundle(index);
        if mixed && (index.wrapping_mul(0x9e37_79b9) >> 16) % 3 == 0 {
            ours.spawn((position, health, size));
            hecs.spawn((position, health, size));
            shipyard.add_entity((position, health, size));
        } else {
            ours.spawn(all);
            hecs.spawn(all);
            shipyard.add_entity(all);
        }
    }
    (ours, hecs, shipyard)
}

fn iterate(criterion: &mut Criterion, name: &str, mixed: bool) {
    let mut group = criterion.benchmark_group(name);
    for count in COUNTS {
        let (mut ours, mut hecs, shipyard) = worlds(count, mixed);
        let mut bench = |name: &str, work: &mut dyn FnMut()| {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(&mut *work)
            });
        };
        bench("reprise for_each", &mut || {
            ours.query_mut::<(&mut Position, &Velocity)>()
                .for_each(advance)
        });
        bench("reprise for", &mut || {
            for item in ours.query_mut::<(&mut Position, &Velocity)>() {
                advance(item);
            }
        });
        bench("hecs for_each", &mut || {
            hecs.query_mut::<(&mut Position, &Velocity)>()
                .into_iter()
                .for_each(advance)
        });
        bench("hecs for", &mut || {
            for item in hecs.query_mut::<(&mut Position, &Velocity)>() {
                advance(item);
            }
        });
        bench("shipyard", &mut || {
            shipyard.run(
                |mut positions: ViewMut<Position>, velocities: View<Velocity>| {
                    (&mut positions, &velocities).iter().for_each(advance);
                },
            );
        });
    }
}

/// Spawns as many again, one at a time, and then despawns those.
fn churn(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("churn");
    for count in COUNTS {
        let (mut ours, mut hecs, mut shipyard) = worlds(count, false);
        let mut our_ids = Vec::new();
        let mut hecs_ids = Vec::new();
        let mut shipyard_ids = Vec::new();
        let mut bench = |name: &str, work: &mut dyn FnMut()| {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(&mut *work)
            });
        };
        bench("reprise", &mut || {
            our_ids.extend((0..count).map(|index| ours.spawn(bundle(index)).unwrap()));
            our_ids.drain(..).for_each(|id| assert!(ours.despawn(id)));
            ours.sweep();
        });
        bench("hecs", &mut || {
            hecs_ids.extend((0..count).map(|index| hecs.spawn(bundle(index))));
            hecs_ids.drain(..).for_each(|id| hecs.despawn(id).unwrap());
        });
        bench("shipyard", &mut || {
            shipyard_ids.extend((0..count).map(|index| shipyard.add_entity(bundle(index))));
            shipyard_ids
                .drain(..)
                .for_each(|id| assert!(shipyard.delete_entity(id)));
        });
    }
}

/// A copy into another world and a copy back, keeping ids. Neither peer can clone a world as it
/// is, so each gets the quickest way that its interface allows.
fn snapshot(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("snapshot and restore");
    for count in COUNTS {
        let (mut ours, mut hecs, mut shipyard) = worlds(count, false);
        let mut our_copy = ours.clone();
        let mut hecs_copy = hecs::World::new();
        let mut bench = |name: &str, work: &mut dyn FnMut()| {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(&mut *work)
            });
        };
        bench("reprise", &mut || {
            our_copy.clone_from(&ours);
            ours.clone_from(black_box(&our_copy));
        });
        bench("hecs", &mut || {
            copy_hecs(&hecs, &mut hecs_copy);
            copy_hecs(black_box(&hecs_copy), &mut hecs);
        });
        bench("shipyard", &mut || {
            shipyard = copy_shipyard(&mut copy_shipyard(&mut shipyard))
        });
    }
}

/// A column at a time, as hecs's own example of cloning a world does.
fn copy_hecs(source: &hecs::World, target: &mut hecs::World) {
    fn copy<T: hecs::Component + Copy>(
        archetype: &hecs::Archetype,
        batch: &hecs::ColumnBatchBuilder,
    ) {
        let mut writer = batch.writer::<T>().unwrap();
        archetype
            .get::<&T>()
            .unwrap()
            .iter()
            .for_each(|&value| assert!(writer.push(value).is_ok()));
    }
    target.clear();
    let ids: Vec<hecs::Entity> = source.query::<hecs::Entity>().iter().collect();
    for archetype in source
        .archetypes()
        .filter(|archetype| !archetype.is_empty())
    {
        let mut kind = hecs::ColumnBatchType::new();
        kind.add::<Position>()
            .add::<Velocity>()
            .add::<Health>()
            .add::<Size>();
        let batch = kind.into_batch(archetype.len());
        copy::<Position>(archetype, &batch);
        copy::<Velocity>(archetype, &batch);
        copy::<Health>(archetype, &batch);
        copy::<Size>(archetype, &batch);
        target.spawn_column_batch_at(&ids, batch.build().unwrap());
    }
}

fn copy_shipyard(source: &mut shipyard::World) -> shipyard::World {
    use shipyard::sparse_set::SparseSet;
    source.register_clone::<(
        SparseSet<Position>,
        SparseSet<Velocity>,
        SparseSet<Health>,
        SparseSet<Size>,
    )>();
    source.clone()
}

fn main() {
    let seconds = std::time::Duration::from_secs_f32;
    let mut criterion = Criterion::default()
        .warm_up_time(seconds(0.3))
        .measurement_time(seconds(1.0))
        .sample_size(20)
        .configure_from_args();
    iterate(&mut criterion, "iterate", false);
    iterate(&mut criterion, "iterate mixed", true);
    churn(&mut criterion);
    snapshot(&mut criterion);
    criterion.final_summary();
}
