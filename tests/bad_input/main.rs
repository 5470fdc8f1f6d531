//! A quick, seeded share of what `scripts/fuzz` does: whatever a file holds is refused or is harmless.

mod edits;
mod pieces;
mod readers;

use std::panic::catch_unwind;

use readers::{READERS, Reader};
use reprise::engine::value::Random;

fn survives_edits(name: &str, cases: u32) {
    let Reader { samples, read, .. } = READERS
        .into_iter()
        .find(|reader| reader.name == name)
        .unwrap();
    let (folder, samples, mut random) = (tempfile::tempdir().unwrap(), samples(), Random::new(1));
    samples
        .iter()
        .for_each(|sample| read(sample, folder.path()).unwrap());
    let mut accepted = 0;
    for sample in samples.iter().cycle().take(cases as usize) {
        let mut bytes = sample.clone();
        (0..random.range(1..=3)).for_each(|_| edits::edit(&mut bytes, &mut random));
        let outcome = catch_unwind(|| read(&bytes, folder.path()).is_ok());
        accepted += u32::from(
            outcome
                .unwrap_or_else(|_| panic!("it was given:\n{}", String::from_utf8_lossy(&bytes))),
        );
    }
    assert!(
        (1..cases).contains(&accepted),
        "{accepted} of {cases} were accepted, so the edits test little"
    );
}

macro_rules! tests {
    ($($test:ident: $reader:literal, $cases:literal;)*) => {$(
        #[test]
        fn $test() {
            survives_edits($reader, $cases);
        }
    )*};
}

tests! {
    binary_replays_survive_edits_behind_their_checksums: "binary-replay", 200;
    text_replays_survive_edits: "text-replay", 200;
    bindings_survive_edits: "bindings", 300;
    levels_survive_edits: "level", 400;
    asset_lists_survive_edits: "assets", 60;
    course_levels_survive_edits: "course", 100;
    tiled_maps_survive_edits: "tiled", 100;
    edited_levels_can_be_drawn: "pictures", 30;
}
