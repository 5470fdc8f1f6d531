//! `verify` as a wasm module, for `scripts/everywhere`.
//!
//! Bytes cross one at a time, so no memory is shared.

// Exporting a function by name counts as unsafe.
#![allow(unsafe_code)]

#[path = "../api_0_2/drones.rs"]
mod drones;

use std::cell::RefCell;
use std::collections::VecDeque;

use reprise::Reprise;
use reprise::engine::replay::verify_bytes;
use reprise::engine::sim::Simulation;

thread_local! {
    static BYTES: RefCell<VecDeque<u8>> = RefCell::default();
}

/// Adds a byte of a replay.
#[unsafe(no_mangle)]
pub extern "C" fn put(byte: u8) {
    BYTES.with_borrow_mut(|bytes| bytes.push_back(byte));
}

/// Replaces the replay with its verdict as JSON, and returns the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn verify() -> usize {
    verify_as::<Reprise>()
}

/// Like `verify`, for a replay of the game with sticks.
#[unsafe(no_mangle)]
pub extern "C" fn verify_drones() -> usize {
    verify_as::<drones::Drones>()
}

fn verify_as<S: Simulation>() -> usize {
    BYTES.with_borrow_mut(|bytes| {
        let verdict = verify_bytes::<S>("", bytes.make_contiguous());
        *bytes = verdict.to_json().into_bytes().into();
        bytes.len()
    })
}

/// Takes a byte of the verdict.
#[unsafe(no_mangle)]
pub extern "C" fn take() -> u8 {
    BYTES
        .with_borrow_mut(VecDeque::pop_front)
        .unwrap_or_default()
}
