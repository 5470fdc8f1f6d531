//! The fuzz target that `scripts/fuzz` runs.
//!
//! It fuzzes the reader that `READER` names, starting from samples that it writes to `CORPUS`.

#![no_main]

#[path = "../api_0_2/drones.rs"]
mod drones;
mod edits;
mod packets;
mod pieces;
mod playing;
mod readers;
mod samples;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use readers::{READERS, Reader};
use reprise::engine::value::Random;

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = env::var("READER").expect("READER names the reader to fuzz");
    READERS
        .iter()
        .find(|reader| reader.name == name)
        .expect("READER is one of those in readers.rs")
});
static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep());

fn write_samples() {
    let Some(corpus) = env::var_os("CORPUS") else {
        return;
    };
    for (number, sample) in (READER.samples)().iter().enumerate() {
        let path = Path::new(&corpus).join(format!("sample-{number}"));
        fs::write(path, sample).unwrap();
    }
}

fuzz_target!(init: write_samples(), |bytes: &[u8]| {
    if let Err(error) = (READER.read)(bytes, &SCRATCH) {
        // Formatting the error must not panic either.
        let _ = error.to_string();
    }
});

fuzz_mutator!(
    |bytes: &mut [u8], length: usize, max_length: usize, seed: u32| {
        let mut random = Random::new(seed.into());
        if random.chance(40) {
            return fuzzer_mutate(bytes, length, max_length);
        }
        let mut edited = bytes[..length].to_vec();
        edits::edit(&mut edited, &mut random);
        edited.truncate(max_length);
        bytes[..edited.len()].copy_from_slice(&edited);
        edited.len()
    }
);
