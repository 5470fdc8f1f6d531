//! `actions!` and `components!`, with and without each option.

use std::fmt::Debug;
use std::hash::Hash;

use declared::{Aiming, Cold, Empty, Full, Move, Steering, Waving};
use reprise::engine::ecs::{Component, Components};
use reprise::engine::sim::Action;
use reprise::engine::value::Name;

use crate::ecs::{Frozen, Parts};

/// Imports no trait, as the macros must bring all that they need.
pub mod declared {
    use crate::ecs::Frozen;

    reprise::actions! {
        /// What a replay records.
        #[derive(Default)]
        #[non_exhaustive]
        pub enum Move in "play" {
            /// A variant takes attributes too.
            #[default]
            Left,
            Right,
            Up,
            Down,
            Fire,
            Aim,
        }
        opposites: [(Left, Right), (Up, Down),];
        pointer: Aim;
        optional: [Fire, Aim,];
    }

    reprise::actions! { pub enum Steering in "car" { Left, Right } opposites: [(Left, Right)]; }
    reprise::actions! { pub enum Aiming in "gun" { Aim } pointer: Aim; }
    reprise::actions! { pub(crate) enum Waving in "hand" { Wave } optional: [Wave]; }
    reprise::actions! {
        pub enum Full in "full" {
            A0, A1, A2, A3, A4, A5, A6, A7, B0, B1, B2, B3, B4, B5, B6, B7,
            C0, C1, C2, C3, C4, C5, C6, C7, D0, D1, D2, D3, D4, D5, D6, D7
        }
        opposites: [];
        optional: [];
    }

    reprise::components! { pub struct Empty {} }
    reprise::components! { pub(crate) struct Cold { Frozen } }
}

#[test]
fn actions_take_every_option() {
    use Move::{Aim, Down, Fire, Left, Right, Up};

    implements!(Move: Action + Copy + Debug + Default + Ord + Hash);
    assert_eq!(Move::CONTEXT, "play");
    assert_eq!(Move::ALL, [Left, Right, Up, Down, Fire, Aim]);
    assert_eq!(Move::NAMES, ["Left", "Right", "Up", "Down", "Fire", "Aim"]);
    assert_eq!(Move::OPPOSITES, [(Left, Right), (Up, Down)]);
    assert_eq!(Move::POINTER, Some(Aim));
    assert_eq!(Move::OPTIONAL, [Fire, Aim]);
    assert_eq!((Fire.index(), Fire.name()), (4, "Fire"));

    assert_eq!(Steering::OPPOSITES, [(Steering::Left, Steering::Right)]);
    assert_eq!(Aiming::POINTER, Some(Aiming::Aim));
    assert_eq!(Waving::OPTIONAL, [Waving::Wave]);
    assert_eq!(Full::ALL.len(), 32);
}

#[test]
fn actions_need_no_option() {
    reprise::actions! { enum Door in "door" { Open, Shut } }

    // The macro adds no variant.
    let is_open = |door: &Door| match door {
        Door::Open => true,
        Door::Shut => false,
    };
    assert!(Door::ALL.iter().map(is_open).eq([true, false]));
    assert_eq!(Door::OPPOSITES, []);
    assert_eq!(Door::POINTER, None);
    assert_eq!(Door::OPTIONAL, []);
}

#[test]
fn every_list_of_components_has_name() {
    reprise::components! { struct Private { Frozen } }

    implements!(Name: Component<Empty> + Component<Parts>);
    implements!(Frozen: Component<Cold> + Component<Parts> + Component<Private>);
    assert_eq!(Empty::NAMES, ["Name"]);
    let sorted = |names: &[&'static str]| {
        let mut names = names.to_vec();
        names.sort();
        names
    };
    assert_eq!(sorted(Cold::NAMES), ["Frozen", "Name"]);
    assert_eq!(sorted(Private::NAMES), ["Frozen", "Name"]);
    assert_eq!(sorted(Parts::NAMES), ["Frozen", "Name", "Position"]);
}
