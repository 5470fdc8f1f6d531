use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::*;
use crate::codec;
use crate::value::{Name, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Spot(Vec2);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Score(i32);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Tag;

impl Placed for Spot {
    fn position(&self) -> Vec2 {
        self.0
    }

    fn place(&mut self, position: Vec2) {
        self.0 = position;
    }
}

crate::components! { struct Parts { Spot, Score, Tag } }

/// The slow, obvious world that the real one has to agree with.
#[derive(Default)]
struct Model {
    living: BTreeMap<Entity, Modelled>,
    despawned: BTreeMap<Entity, Modelled>,
    every_id: Vec<Entity>,
}

#[derive(Clone, Default)]
struct Modelled {
    score: Option<Score>,
    tagged: bool,
    inactive: bool,
    parent: Option<Entity>,
}

const CAPACITY: u32 = 200;

impl Model {
    fn spawn(&mut self, modelled: Modelled) -> Option<Entity> {
        let is_free = |&index: &u32| {
            !self
                .living
                .keys()
                .chain(self.despawned.keys())
                .any(|id| id.index == index)
        };
        let index = (0..CAPACITY).find(is_free)?;
        let earlier = self.every_id.iter().filter(|id| id.index == index).count() as u32;
        let entity = Entity {
            index,
            generation: (earlier + 1).try_into().unwrap(),
        };
        self.every_id.push(entity);
        self.living.insert(entity, modelled);
        Some(entity)
    }

    fn subtree(&self, root: Entity) -> Vec<Entity> {
        let descends = |&id: &Entity| {
            std::iter::successors(Some(id), |id| self.living[id].parent).any(|id| id == root)
        };
        self.living.keys().copied().filter(descends).collect()
    }

    fn despawn(&mut self, root: Entity) -> bool {
        let doomed = self.subtree(root);
        self.despawned.extend(
            doomed
                .iter()
                .map(|id| (*id, self.living.remove(id).unwrap())),
        );
        !doomed.is_empty()
    }

    fn edit<T>(&mut self, entity: Entity, edit: impl FnOnce(&mut Modelled) -> T) -> Option<T> {
        self.living.get_mut(&entity).map(edit)
    }
}

/// Does one thing to both worlds. `a` and `b` pick entities, stale ones included.
fn apply(world: &mut World<Parts>, model: &mut Model, (operation, a, b): (u8, usize, usize)) {
    let pick = |at: usize| model.every_id[at % model.every_id.len()];
    let (entity, other, score) = (pick(a), pick(b), Score(b as i32));
    match operation {
        0 => (0..b % 70).for_each(|_| {
            assert_eq!(
                world.spawn((score,)),
                model.spawn(Modelled {
                    score: Some(score),
                    ..Modelled::default()
                })
            );
        }),
        1 => assert_eq!(
            world.spawn((Tag,)),
            model.spawn(Modelled {
                tagged: true,
                ..Modelled::default()
            })
        ),
        2 | 3 => assert_eq!(world.despawn(entity), model.despawn(entity)),
        4 => assert_eq!(
            world.insert(entity, score),
            model.edit(entity, |it| it.score = Some(score)).is_some()
        ),
        5 => assert_eq!(
            world.remove(entity),
            model.edit(entity, |it| it.score.take()).flatten()
        ),
        6 => assert_eq!(
            world.insert(entity, Tag),
            model.edit(entity, |it| it.tagged = true).is_some()
        ),
        7 => {
            world.set_active(entity, b % 2 == 0);
            model
                .subtree(entity)
                .into_iter()
                .for_each(|id| model.living.get_mut(&id).unwrap().inactive = b % 2 == 1);
        }
        8..=10 => {
            let allowed =
                model.living.contains_key(&other) && !model.subtree(entity).contains(&other);
            let attached = allowed && model.edit(entity, |it| it.parent = Some(other)).is_some();
            assert_eq!(world.attach(entity, other, Vec2::ZERO), attached);
        }
        11 => assert_eq!(
            world.detach(entity).map(|it| it.entity),
            model.edit(entity, |it| it.parent.take()).flatten()
        ),
        12 => {
            let copy = model.edit(entity, |it| Modelled {
                inactive: false,
                parent: None,
                ..it.clone()
            });
            assert_eq!(
                world.spawn_copy(entity),
                copy.and_then(|copy| model.spawn(copy))
            );
        }
        13 => {
            world
                .query_mut::<Without<&mut Score, Tag>>()
                .for_each(|score| score.0 += 1);
            let matching = model
                .living
                .values_mut()
                .filter(|it| !it.inactive && !it.tagged);
            matching
                .flat_map(|it| &mut it.score)
                .for_each(|score| score.0 += 1);
        }
        14 => {
            let restored: World<Parts> = codec::decode_state(&codec::encode_state(world)).unwrap();
            assert_eq!(restored, *world);
            world.clone_from(&restored);
            model.despawned.values_mut().for_each(|it| it.score = None);
        }
        15 if b % 16 == 0 => {
            world.despawn_all();
            model.despawned.append(&mut model.living);
        }
        _ => {
            world.sweep();
            model.despawned.clear();
        }
    }
}

fn assert_agree(world: &World<Parts>, model: &Model) {
    assert!(world.entities().eq(model.living.keys().copied()));
    assert!(world.despawned().eq(model.despawned.keys().copied()));
    assert_eq!(world.len() as usize, model.living.len());
    for id in &model.every_id {
        let (living, despawned) = (model.living.get(id), model.despawned.get(id));
        assert_eq!(
            world.get::<Score>(*id).copied(),
            living.and_then(|it| it.score)
        );
        assert_eq!(
            world.last_known::<Score>(*id).copied(),
            living.or(despawned).and_then(|it| it.score)
        );
        assert_eq!(world.is_active(*id), living.is_some_and(|it| !it.inactive));
        for child in world.children(*id) {
            assert_eq!(model.living[&child].parent, Some(*id));
        }
    }
    let children: usize = world.entities().map(|id| world.children(id).count()).sum();
    assert_eq!(
        children,
        model.living.values().flat_map(|it| it.parent).count()
    );

    let active = || model.living.iter().filter(|(_, it)| !it.inactive);
    let scored: Vec<_> = active()
        .filter_map(|(id, it)| Some((*id, it.score?, it.tagged)))
        .collect();
    let query = || {
        world
            .query::<(Entity, &Score, Option<&Tag>)>()
            .map(|(id, score, tag)| (id, *score, tag.is_some()))
    };
    let (mut one_by_one, mut folded) = (query(), Vec::new());
    query().for_each(|item| folded.push(item));
    assert_eq!(folded, scored);
    assert_eq!(
        std::iter::from_fn(|| one_by_one.next()).collect::<Vec<_>>(),
        scored
    );
    assert!(
        world
            .query::<With<Entity, Tag>>()
            .eq(active().filter(|(_, it)| it.tagged).map(|(id, _)| *id))
    );
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn agrees_with_a_simple_model(operations in prop::collection::vec((0..18_u8, 0..999_usize, 0..999_usize), 0..120)) {
        let (mut world, mut model) = (World::new(CAPACITY), Model::default());
        assert_eq!(world.spawn(()), model.spawn(Modelled::default()));
        for operation in operations {
            apply(&mut world, &mut model, operation);
            assert_agree(&world, &model);
        }
    }
}

fn scores(count: i32) -> (World<Parts>, Vec<Entity>) {
    let mut world = World::new(CAPACITY);
    let entities = (0..count)
        .map(|score| world.spawn((Score(score),)).unwrap())
        .collect();
    (world, entities)
}

#[test]
fn a_slot_whose_generations_run_out_is_retired() {
    let (mut world, _) = scores(1);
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
    assert_eq!(
        std::iter::from_fn(|| world.spawn((Tag,))).count(),
        1_000_000
    );
    let full = world.clone();
    assert_eq!(world.spawn((Score(1),)), None);
    assert!(world == full);
}

#[test]
fn a_walk_skips_what_was_spawned_despawned_or_changed_before_its_turn() {
    let (mut world, entities) = scores(6);
    world.despawn(entities[0]);
    world.despawn(entities[4]);
    world.sweep();
    let just_before = world.spawn((Score(9),)).unwrap();
    let (mut walk, mut visited) = (world.walk::<&Score>(), Vec::new());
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
    assert_eq!(
        [0, 1, 2].map(|count| scores(count).0.query::<&Score>().single().copied()),
        [None, Some(Score(0)), None]
    );
}

#[test]
fn descendants_follow_in_one_pass_whatever_their_slots() {
    let mut world = World::<Parts>::new(3);
    let [hand, arm, body] = [(); 3].map(|()| world.spawn((Spot(Vec2::new(50, 50)),)).unwrap());
    world.attach(hand, arm, Vec2::new(1, 0));
    world.attach(arm, body, Vec2::new(0, 2));
    world.carry_children::<Spot>();
    assert_eq!(world.get(hand), Some(&Spot(Vec2::new(51, 52))));
}

#[test]
fn a_very_deep_family_dies_without_overflowing_the_stack() {
    let mut world = World::<Parts>::new(200_000);
    let root = world.spawn(()).unwrap();
    let mut parent = root;
    while let Some(child) = world.spawn(()) {
        world.attach(child, std::mem::replace(&mut parent, child), Vec2::ZERO);
    }
    world.despawn(root);
    assert!(world.is_empty());
}

#[test]
fn growing_or_reordering_the_list_changes_no_saved_byte() {
    crate::components! { struct Fewer { Tag, Score } }
    let (mut all, mut fewer) = (World::<Parts>::new(4), World::<Fewer>::new(4));
    all.spawn((Score(1), Tag, Name::new("a")));
    fewer.spawn((Score(1), Tag, Name::new("a")));
    assert_eq!(codec::encode_state(&all), codec::encode_state(&fewer));
}

#[test]
fn a_saved_world_that_contradicts_itself_is_refused() {
    let read = |parents: &str, components: &str| {
        let text = format!(
            "(capacity: 2, slots: [(1, 1), (1, 0)], parents: [{parents}], components: {{{components}}})"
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
    let (world, entities) = scores(2);
    let mut subscribers = Subscribers::<Parts, Vec<(&str, u8)>>::default();
    subscribers.on(About::AnyEntity, |number: u8, heard| {
        heard.out.push(("any", number))
    });
    subscribers.on(About::NoEntity, |number: u8, heard| {
        heard.out.push(("none", number))
    });
    subscribers.on(About::Entity(entities[1]), |number: u8, heard| {
        heard.out.push(("one", number))
    });
    let gone = subscribers.on(About::AnyEntity, |_: u8, _| panic!("unsubscribed"));
    subscribers.unsubscribe(gone);

    let (mut events, mut heard) = (Events::default(), Vec::new());
    events.emit(entities[0], 1_u8);
    events.emit(entities[1], "another type");
    events.emit(None, 2_u8);
    events.emit(entities[1], 3_u8);
    subscribers.dispatch(&events, &world, &mut heard);
    assert_eq!(heard, [("any", 1), ("none", 2), ("one", 3), ("any", 3)]);
}

#[test]
fn a_handler_can_unsubscribe_a_later_one_before_its_turn() {
    let (world, entities) = scores(1);
    let mut subscribers = Subscribers::<Parts, u8>::default();
    let later = subscribers.on(About::AnyEntity, |(): (), heard| *heard.out += 10);
    subscribers.on(About::Entity(entities[0]), move |(): (), heard| {
        *heard.out += 1;
        heard.unsubscribe(later);
    });
    let (mut events, mut total) = (Events::default(), 0);
    events.emit(entities[0], ());
    (0..2).for_each(|_| subscribers.dispatch(&events, &world, &mut total));
    assert_eq!(total, 2);
}

#[test]
fn a_destruction_handler_reads_the_components_and_is_then_dropped() {
    let (mut world, entities) = scores(4);
    let mut subscribers = Subscribers::<Parts, Vec<Score>>::default();
    subscribers.on(About::Entity(entities[3]), |Despawned, heard| {
        heard.out.extend(heard.get::<Score>())
    });
    world.despawn(entities[3]);
    let (mut events, mut read) = (Events::default(), Vec::new());
    events.emit(entities[3], Despawned);
    (0..2).for_each(|_| subscribers.dispatch(&events, &world, &mut read));
    assert_eq!(read, [Score(3)]);
}
