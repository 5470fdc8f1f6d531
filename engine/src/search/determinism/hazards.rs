//! Finds floats and unordered maps in a state, by the types of the fields that it serializes.
//!
//! They can play alike for any number of tries on one machine, so playing alone would miss them.

#![allow(clippy::disallowed_types, reason = "a serializer has to name floats")]

use std::any::type_name;
use std::fmt::Display;

use serde::{Serialize, Serializer, ser};

use crate::ecs::internal::Visitor;
use crate::ecs::{Component, Components, World};
use crate::sim::{Simulation, State};
use crate::{Error, Result};

pub(super) fn check_state<S: Simulation>(state: &State<S>) -> Result<()> {
    Scan::STATE.field("globals", &state.globals)?;
    for index in 0..S::Components::NAMES.len() {
        S::Components::visit(index, EachValue(&state.world))?;
    }
    Ok(())
}

/// A level may have floats that no rule reads, but a hash map would change its text and its hash.
pub(super) fn check_level(level: &impl Serialize) -> Result<()> {
    Ok(Scan::LEVEL.field("level", level)?)
}

/// Scans every entity's component of one type.
struct EachValue<'a, C: Components>(&'a World<C>);

impl<C: Components> Visitor<C> for EachValue<'_, C> {
    type Output = Result<()>;

    fn visit<T: Component<C>>(self) -> Result<()> {
        for value in self.0.query::<&T>() {
            Scan::STATE.field(C::NAMES[T::INDEX], value)?;
        }
        Ok(())
    }
}

/// What is wrong with a field.
#[derive(Debug)]
struct Hazard {
    /// The names that lead to the field, the innermost first.
    path: Vec<&'static str>,
    fault: String,
    help: &'static str,
}

impl Hazard {
    fn new(fault: impl Display, help: &'static str) -> Self {
        Self {
            path: Vec::new(),
            fault: fault.to_string(),
            help,
        }
    }

    fn float() -> Self {
        Self::new(
            "holds a float",
            "floats round differently from machine to machine: use `Fixed` or `Angle`",
        )
    }
}

impl Display for Hazard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let path = Vec::from_iter(self.path.iter().rev().copied());
        write!(f, "`{}` {}", path.join("."), self.fault)
    }
}

impl std::error::Error for Hazard {}

impl ser::Error for Hazard {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(
            format_args!("cannot be saved: {message}"),
            "a state has to be plain data",
        )
    }
}

impl From<Hazard> for Error {
    fn from(hazard: Hazard) -> Self {
        Self::new(&hazard).help(hazard.help)
    }
}

type Scanned<T = ()> = Result<T, Hazard>;

/// A serializer that writes nothing, and fails at the first hazard.
#[derive(Clone, Copy)]
struct Scan {
    allows_floats: bool,
}

impl Scan {
    const STATE: Self = Self {
        allows_floats: false,
    };
    const LEVEL: Self = Self {
        allows_floats: true,
    };

    fn field<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Scanned {
        self.value(value).map_err(|mut hazard| {
            hazard.path.push(name);
            hazard
        })
    }

    /// The type's name tells even of a collection that is empty, and of an option that is `None`.
    fn value<T: Serialize + ?Sized>(self, value: &T) -> Scanned {
        value.serialize(self)?;
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
        for word in type_name::<T>().split(is_separator) {
            match word {
                "f32" | "f64" => self.serialize_f64(0.0)?,
                "HashMap" | "HashSet" => {
                    let help =
                        "its order differs from run to run: use a `BTreeMap` or a `BTreeSet`";
                    return Err(Hazard::new(format_args!("holds a `{word}`"), help));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Methods of a serializer that take no part in the scan, each with the types of its arguments.
///
/// `$output` makes what they return from the scan.
macro_rules! pass {
    ($Output:ty, $output:expr; $($method:ident($($Argument:ty),*))*) => {
        $(fn $method(self, $(_: $Argument),*) -> Scanned<$Output> {
            Ok(self).map($output)
        })*
    };
}

/// The name of a type, a variant or a field.
type Name = &'static str;

impl Serializer for Scan {
    type Ok = ();
    type Error = Hazard;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass! { (), |_| ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_none() serialize_unit()
        serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
    }

    pass! { Self, Self::from;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(Name, usize) serialize_tuple_variant(Name, u32, Name, usize)
        serialize_struct(Name, usize) serialize_struct_variant(Name, u32, Name, usize)
    }

    fn serialize_f32(self, value: f32) -> Scanned {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, _: f64) -> Scanned {
        if self.allows_floats {
            Ok(())
        } else {
            Err(Hazard::float())
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Scanned {
        self.value(value)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Scanned {
        self.value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Scanned {
        self.field(variant, value)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The traits for the parts of a compound value, each with the methods that take a part.
macro_rules! scan_parts {
    ($($Trait:ident: $($method:ident $(($name:ident))?),*;)*) => {
        $(impl ser::$Trait for Scan {
            type Ok = ();
            type Error = Hazard;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Scanned {
                scan_parts!(@scan self, value $(, $name)?)
            })*

            fn end(self) -> Scanned {
                Ok(())
            }
        })*
    };
    (@scan $scan:ident, $value:ident) => { $scan.value($value) };
    (@scan $scan:ident, $value:ident, $name:ident) => { $scan.field($name, $value) };
}

scan_parts! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key, serialize_value;
    SerializeStruct: serialize_field(name);
    SerializeStructVariant: serialize_field(name);
}
