//! Tests of the world against a simple model, and of its edge cases.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::*;
use crate::codec;
use crate::value::{Name, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Position(Vec2);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Score(i32);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Tag;

impl Placed for Position {
    fn position(&self) -> Vec2 {
        self.0
    }

    fn place(&mut self, position: Vec2) {
        self.0 = position;
    }
}

crate::components! { struct Parts { Position, Score, Tag } }

/// The slow, obvious world that the real one has to agree with.
#[derive(Default)]
struct Model {
    living: BTreeMap<Entity, ModelEntity>,
    despawned: BTreeMap<Entity, ModelEntity>,
    /// Every id ever given out, stale ones included.
    every_id: Vec<Entity>,
}

#[derive(Clone, Default)]
struct ModelEntity {
    score: Option<Score>,
    tagged: bool,
    inactive: bool,
    parent: Option<Entity>,
}

const CAPACITY: u32 = 200;

impl Model {
    fn spawn(&mut self, entry: ModelEntity) -> Option<Entity> {
        let is_free = |&index: &u32| {
            let mut taken = self.living.keys().chain(self.despawned.keys());
            !taken.any(|id| id.index == index)
        };
        let index = (0..CAPACITY).find(is_free)?;
        let earlier = self.every_id.iter().filter(|id| id.index == index).count() as u32;
        let entity = Entity {
            index,
            generation: (earlier + 1).try_into().unwrap(),
        };
        self.every_id.push(entity);
        self.living.insert(entity, entry);
        Some(entity)
    }

    fn subtree(&self, root: Entity) -> Vec<Entity> {
        let descends = |&id: &Entity| {
            std::iter::successors(Some(id), |id| self.living[id].parent).any(|id| id == root)
        };
        self.living.keys().copied().filter(descends).collect()
    }

    fn despawn(&mut self, root: Entity) -> bool {
        let subtree = self.subtree(root);
        for id in &subtree {
            let entry = self.living.remove(id).unwrap();
            self.despawned.insert(*id, entry);
        }
        !subtree.is_empty()
    }

    fn edit<T>(&mut self, entity: Entity, edit: impl FnOnce(&mut ModelEntity) -> T) -> Option<T> {
        self.living.get_mut(&entity).map(edit)
    }
}

/// Does one operation to both worlds, and checks that they answer alike.
///
/// `first` and `second` pick entities, stale ones included. `second` also serves as the
/// operation's argument.
fn apply(world: &mut World<Parts>, model: &mut Model, operation: u8, first: usize, second: usize) {
    let pick = |number: usize| model.every_id[number % model.every_id.len()];
    let entity = pick(first);
    let other = pick(second);
    let score = Score(second as i32);
    match operation {
        0 => {
            for _ in 0..second % 70 {
                let expected = model.spawn(ModelEntity {
                    score: Some(score),
                    ..ModelEntity::default()
                });
                assert_eq!(world.spawn((score,)), expected);
            }
        }
        1 => {
            let expected = model.spawn(ModelEntity {
                tagged: true,
                ..ModelEntity::default()
            });
            assert_eq!(world.spawn((Tag,)), expected);
        }
        2 | 3 => assert_eq!(world.despawn(entity), model.despawn(entity)),
        4 => {
            let edited = model.edit(entity, |entry| entry.score = Some(score));
            assert_eq!(world.insert(entity, score), edited.is_some());
        }
        5 => {
            let removed = model.edit(entity, |entry| entry.score.take()).flatten();
            assert_eq!(world.remove(entity), removed);
        }
        6 => {
            let edited = model.edit(entity, |entry| entry.tagged = true);
            assert_eq!(world.insert(entity, Tag), edited.is_some());
        }
        7 => {
            let active = second.is_multiple_of(2);
            world.set_active(entity, active);
            for id in model.subtree(entity) {
                model.living.get_mut(&id).unwrap().inactive = !active;
            }
        }
        8..=10 => {
            let allowed = model.living.contains_key(&entity)
                && model.living.contains_key(&other)
                && !model.subtree(entity).contains(&other);
            if allowed {
                model.edit(entity, |entry| entry.parent = Some(other));
            }
            assert_eq!(world.attach(entity, other, Vec2::ZERO), allowed);
        }
        11 => {
            let expected = model.edit(entity, |entry| entry.parent.take()).flatten();
            assert_eq!(world.detach(entity).map(|parent| parent.entity), expected);
        }
        12 => {
            let copy = model.edit(entity, |entry| ModelEntity {
                inactive: false,
                parent: None,
                ..entry.clone()
            });
            let expected = copy.and_then(|copy| model.spawn(copy));
            assert_eq!(world.spawn_copy(entity), expected);
        }
        13 => {
            world
                .query_mut::<Without<&mut Score, Tag>>()
                .for_each(|score| score.0 += 1);
            for entry in model.living.values_mut() {
                if !entry.inactive
                    && !entry.tagged
                    && let Some(score) = &mut entry.score
                {
                    score.0 += 1;
                }
            }
        }
        14 => {
            let restored: World<Parts> = codec::decode_state(&codec::encode_state(world)).unwrap();
            assert_eq!(restored, *world);
            world.clone_from(&restored);
            // A save leaves out the components of despawned entities.
            for entry in model.despawned.values_mut() {
                entry.score = None;
            }
        }
        15 if second.is_multiple_of(16) => {
            world.despawn_all();
            model.despawned.append(&mut model.living);
        }
        _ => {
            world.sweep();
            model.despawned.clear();
        }
    }
}

fn assert_entities_agree(world: &World<Parts>, model: &Model) {
    assert!(world.entities().eq(model.living.keys().copied()));
    assert!(world.despawned().eq(model.despawned.keys().copied()));
    assert_eq!(world.len() as usize, model.living.len());
    for &id in &model.every_id {
        let living = model.living.get(&id);
        let score = living.and_then(|entry| entry.score);
        assert_eq!(world.get::<Score>(id).copied(), score);

        let known = living.or(model.despawned.get(&id));
        let last_score = known.and_then(|entry| entry.score);
        assert_eq!(world.last_known::<Score>(id).copied(), last_score);

        let is_active = living.is_some_and(|entry| !entry.inactive);
        assert_eq!(world.is_active(id), is_active);
        for child in world.children(id) {
            assert_eq!(model.living[&child].parent, Some(id));
        }
    }
    let child_count: usize = world.entities().map(|id| world.children(id).count()).sum();
    let attached = model.living.values().filter(|entry| entry.parent.is_some());
    assert_eq!(child_count, attached.count());
}

fn assert_queries_agree(world: &World<Parts>, model: &Model) {
    let active = || model.living.iter().filter(|(_, entry)| !entry.inactive);
    let scored: Vec<_> = active()
        .filter_map(|(id, entry)| Some((*id, entry.score?, entry.tagged)))
        .collect();
    let query = || {
        world
            .query::<(Entity, &Score, Option<&Tag>)>()
            .map(|(id, score, tag)| (id, *score, tag.is_some()))
    };

    // `fold` and `next` are separate code, so check both.
    let mut folded = Vec::new();
    query().for_each(|item| folded.push(item));
    assert_eq!(folded, scored);
    let mut matches = query();
    let one_by_one: Vec<_> = std::iter::from_fn(|| matches.next()).collect();
    assert_eq!(one_by_one, scored);

    let tagged = active()
        .filter(|(_, entry)| entry.tagged)
        .map(|(id, _)| *id);
    assert!(world.query::<With<Entity, Tag>>().eq(tagged));
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn agrees_with_a_simple_model(
        operations in prop::collection::vec((0..18_u8, 0..999_usize, 0..999_usize), 0..120),
    ) {
        let mut world = World::new(CAPACITY);
        let mut model = Model::default();
        assert_eq!(world.spawn(()), model.spawn(ModelEntity::default()));
        for (operation, first, second) in operations {
            apply(&mut world, &mut model, operation, first, second);
            assert_entities_agree(&world, &model);
            assert_queries_agree(&world, &model);
        }
    }
}

fn world_with_scores(count: i32) -> (World<Parts>, Vec<Entity>) {
    let mut world = World::new(CAPACITY);
    let entities = (0..count)
        .map(|score| world.spawn((Score(score),)).unwrap())
        .collect();
    (world, entities)
}

#[test]
fn a_slot_whose_generations_run_out_is_retired() {
    let (mut world, _) = world_with_scores(1);
    world.slots.generations[0] = std::num::NonZeroU32::MAX;
    let last = world.entities().next().unwrap();
    world.despawn(last);
    world.sweep();
    let mut world: World<Parts> = ron::from_str(&ron::to_string(&world).unwrap()).unwrap();
    assert_eq!(world.spawn((Score(5),)).unwrap().to_string(), "1@1");
    assert_eq!(world.last_known::<Score>(last), None);
}

#[test]
fn holds_a_million_entities_and_no_more_than_its_capacity() {
    let mut world = World::<Parts>::new(1_000_000);
    let spawned = std::iter::from_fn(|| world.spawn((Tag,))).count();
    assert_eq!(spawned, 1_000_000);
    let full = world.clone();
    assert_eq!(world.spawn((Score(1),)), None);
    assert!(world == full);
}

#[test]
fn a_walk_skips_what_was_spawned_despawned_or_changed_before_its_turn() {
    let (mut world, entities) = world_with_scores(6);
    world.despawn(entities[0]);
    world.despawn(entities[4]);
    world.sweep();
    let just_before = world.spawn((Score(9),)).unwrap();
    let mut walk = world.walk::<&Score>();
    let mut visited = Vec::new();
    while let Some(entity) = walk.next(&world) {
        visited.push(entity);
        world.spawn((Score(0),));
        world.despawn(entities[2]);
        world.remove::<Score>(entities[3]);
    }
    assert_eq!(visited, [just_before, entities[1], entities[5]]);
}

#[test]
fn single_wants_exactly_one_match() {
    for (count, expected) in [(0, None), (1, Some(Score(0))), (2, None)] {
        let (world, _) = world_with_scores(count);
        assert_eq!(world.query::<&Score>().single().copied(), expected);
    }
}

#[test]
fn descendants_follow_in_one_pass_whatever_their_slots() {
    let mut world = World::<Parts>::new(3);
    let [hand, arm, body] = [(); 3].map(|()| world.spawn((Position(Vec2::new(50, 50)),)).unwrap());
    world.attach(hand, arm, Vec2::new(1, 0));
    world.attach(arm, body, Vec2::new(0, 2));
    world.carry_children::<Position>();
    assert_eq!(world.get(hand), Some(&Position(Vec2::new(51, 52))));
}

#[test]
fn a_very_deep_family_dies_without_overflowing_the_stack() {
    let mut world = World::<Parts>::new(200_000);
    let root = world.spawn(()).unwrap();
    let mut parent = root;
    while let Some(child) = world.spawn(()) {
        world.attach(child, parent, Vec2::ZERO);
        parent = child;
    }
    world.despawn(root);
    assert!(world.is_empty());
}

#[test]
fn growing_or_reordering_the_list_changes_no_saved_byte() {
    crate::components! { struct Fewer { Tag, Score } }
    let mut all = World::<Parts>::new(4);
    let mut fewer = World::<Fewer>::new(4);
    all.spawn((Score(1), Tag, Name::new("a")));
    fewer.spawn((Score(1), Tag, Name::new("a")));
    assert_eq!(codec::encode_state(&all), codec::encode_state(&fewer));
}

#[test]
fn a_saved_world_that_contradicts_itself_is_refused() {
    let read = |parents: &str, components: &str| {
        let text = format!(
            "(capacity: 2, slots: [(1, 1), (1, 0)], parents: [{parents}], \
             components: {{{components}}})"
        );
        ron::from_str::<World<Parts>>(&text).is_ok()
    };
    assert!(read("", r#""Tag": [(0, ())]"#));
    assert!(!read("", r#""Tag": [(1, ())]"#));
    assert!(!read("", r#""Score": [(4000000000, (1))]"#));
    assert!(!read(r#"(0, (entity: "0@1", offset: (x: 0, y: 0)))"#, ""));
}

#[test]
fn handlers_hear_their_own_type_and_subject() {
    let (world, entities) = world_with_scores(2);
    let mut subscribers = Subscribers::<Parts, Vec<(&str, u8)>>::default();
    subscribers.on(EventFilter::AnyEntity, |number: u8, context| {
        context.out.push(("any", number))
    });
    subscribers.on(EventFilter::NoEntity, |number: u8, context| {
        context.out.push(("none", number))
    });
    subscribers.on(EventFilter::Entity(entities[1]), |number: u8, context| {
        context.out.push(("one", number))
    });
    let gone = subscribers.on(EventFilter::AnyEntity, |_: u8, _| panic!("unsubscribed"));
    subscribers.unsubscribe(gone);

    let mut events = Events::default();
    events.emit(entities[0], 1_u8);
    events.emit(entities[1], "another type");
    events.emit(None, 2_u8);
    events.emit(entities[1], 3_u8);
    let mut calls = Vec::new();
    subscribers.dispatch(&events, &world, &mut calls);
    assert_eq!(calls, [("any", 1), ("none", 2), ("one", 3), ("any", 3)]);
}

#[test]
fn a_handler_can_unsubscribe_a_later_one_before_its_turn() {
    let (world, entities) = world_with_scores(1);
    let mut subscribers = Subscribers::<Parts, u8>::default();
    let later = subscribers.on(EventFilter::AnyEntity, |(): (), context| *context.out += 10);
    subscribers.on(EventFilter::Entity(entities[0]), move |(): (), context| {
        *context.out += 1;
        context.unsubscribe(later);
    });
    let mut events = Events::default();
    events.emit(entities[0], ());
    let mut total = 0;
    for _ in 0..2 {
        subscribers.dispatch(&events, &world, &mut total);
    }
    assert_eq!(total, 2);
}

#[test]
fn a_destruction_handler_reads_the_components_and_is_then_dropped() {
    let (mut world, entities) = world_with_scores(4);
    let mut subscribers = Subscribers::<Parts, Vec<Score>>::default();
    subscribers.on(EventFilter::Entity(entities[3]), |Despawned, context| {
        context.out.extend(context.get::<Score>())
    });
    world.despawn(entities[3]);
    let mut events = Events::default();
    events.emit(entities[3], Despawned);
    let mut read = Vec::new();
    for _ in 0..2 {
        subscribers.dispatch(&events, &world, &mut read);
    }
    assert_eq!(read, [Score(3)]);
}
