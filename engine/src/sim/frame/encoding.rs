//! A frame in serde, and so in the bytes and the hash of a state.
//!
//! Most frames are `bits` and `pointer`. Only one with a tilted stick, or with input of a second
//! player, has the field `more`, so that declaring either changes no hash of an older run.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Frame, MAX_PLAYERS, MAX_STICKS, PlayerInput};
use crate::sim::{Action, analog_actions};
use crate::value::Vec2;

/// Set in `bits` if `more` follows. A game with 32 actions needs this bit, and so has one player.
const MORE_BIT: u32 = 1 << 31;

/// The first player's sticks, and the other players.
type More = ([[i8; 2]; MAX_STICKS], [PlayerInput; MAX_PLAYERS - 1]);

#[derive(Deserialize)]
struct Fields {
    bits: u32,
    pointer: Vec2,
    more: Option<More>,
}

fn has_spare_bit<A: Action>() -> bool {
    A::ALL.len() < u32::BITS as usize
}

fn has_more<A: Action>(bits: u32) -> bool {
    let has_tilt = analog_actions::<A>().any(|action| bits & (1 << action.index()) != 0);
    has_tilt || (has_spare_bit::<A>() && bits & MORE_BIT != 0)
}

impl<A: Action> Serialize for Frame<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [first, others @ ..] = self.players;
        let mut bits = first.bits;
        if has_spare_bit::<A>() && self.player_count() > 1 {
            bits |= MORE_BIT;
        }
        let has_more = has_more::<A>(bits);
        let mut fields = serializer.serialize_struct("Frame", 2 + usize::from(has_more))?;
        fields.serialize_field("bits", &bits)?;
        fields.serialize_field("pointer", &first.pointer)?;
        if has_more {
            fields.serialize_field("more", &Some((first.sticks, others)))?;
        }
        fields.end()
    }
}

/// Whatever is read becomes a valid frame, so one from the network needs no other check.
impl<'de, A: Action> Deserialize<'de> for Frame<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = FieldsVisitor::<A>(PhantomData);
        let fields =
            deserializer.deserialize_struct("Frame", &["bits", "pointer", "more"], visitor)?;
        let mut inputs = [PlayerInput::EMPTY; MAX_PLAYERS];
        inputs[0].bits = fields.bits;
        inputs[0].pointer = fields.pointer;
        if let Some((sticks, others)) = fields.more {
            inputs[0].sticks = sticks;
            inputs[1..].copy_from_slice(&others);
        }
        Ok(Self::from_unchecked(&inputs))
    }
}

struct FieldsVisitor<A>(PhantomData<A>);

impl<'de, A: Action> Visitor<'de> for FieldsVisitor<A> {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a frame")
    }

    /// In a format with no field names, only `bits` says whether there is a third.
    fn visit_seq<S: SeqAccess<'de>>(self, mut fields: S) -> Result<Fields, S::Error> {
        let missing = S::Error::missing_field;
        let bits = fields.next_element()?.ok_or_else(|| missing("bits"))?;
        let pointer = fields.next_element()?.ok_or_else(|| missing("pointer"))?;
        let mut more = None;
        if has_more::<A>(bits) {
            more = fields.next_element()?.ok_or_else(|| missing("more"))?;
        }
        Ok(Fields {
            bits,
            pointer,
            more,
        })
    }

    fn visit_map<M: MapAccess<'de>>(self, fields: M) -> Result<Fields, M::Error> {
        Fields::deserialize(MapAccessDeserializer::new(fields))
    }
}
