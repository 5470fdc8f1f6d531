//! A program that uses all of the documented API of release 0.1.
//!
//! It is kept as written against 0.1, and is never changed to follow the API. If it stops compiling
//! or passing, a user's program does too, so mend the library.
//!
//! The `pub` functions are there to be type-checked. No test calls them, so the generic code that
//! they name is never instantiated. Their type parameters have just the bounds that 0.1 asked for,
//! so that a tighter bound fails. Every enum of 0.1 is non-exhaustive, so none is matched in full.

#![allow(clippy::type_complexity, reason = "signatures are spelled out in full")]
#![allow(
    missing_docs,
    reason = "items are `pub` only so that they count as used"
)]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Compiles only if a type meets the bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<Checked: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// Compiles only if an enum has these unit variants.
macro_rules! variants {
    ($enum:ident: $($variant:ident)+) => {
        $(let _: $enum = $enum::$variant;)+
    };
}

pub mod app;
pub mod draw;
pub mod ecs;
pub mod games;
pub mod input;
pub mod macros;
pub mod platformer;
pub mod replay;
pub mod sim;
pub mod stock;
pub mod text;
pub mod value;

/// All of the auto traits.
pub trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

/// Compiles only for an iterator over `T`.
pub fn yields<T>(_: impl Iterator<Item = T>) {}

/// Compiles only for a field of type `T`. Unlike `let`, this does not look through `Deref`.
pub fn field<T>(_: *const T) {}
