//! Fuzzes the reader that `READER` names, from samples that it writes to `CORPUS`. Run it with `scripts/fuzz`.

#![no_main]

mod edits;
mod pieces;
mod readers;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use readers::{READERS, Reader};
use reprise::engine::value::Random;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let name = env::var("READER").expect("READER names the reader to fuzz");
    READERS
        .into_iter()
        .find(|reader| reader.name == name)
        .expect("READER is one of those in readers.rs")
});
static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep());

fn write_samples(corpus: &Path) {
    for (number, sample) in (READER.samples)().iter().enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
    }
}

fuzz_target!(init: env::var_os("CORPUS").inspect(|corpus| write_samples(corpus.as_ref())), |bytes: &[u8]| {
    // Showing an error is part of reading.
    let _ = (READER.read)(bytes, &SCRATCH).map_err(|error| error.to_string());
});

fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    let mut random = Random::new(seed.into());
    if random.chance(40) {
        return fuzzer_mutate(bytes, length, most);
    }
    let mut edited = bytes[..length].to_vec();
    edits::edit(&mut edited, &mut random);
    edited.truncate(most);
    bytes[..edited.len()].copy_from_slice(&edited);
    edited.len()
});
