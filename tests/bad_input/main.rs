//! A quick, seeded share of `scripts/fuzz`: whatever a file holds is refused or is harmless.

#[path = "../api_0_2/drones.rs"]
mod drones;
mod edits;
mod packets;
mod pieces;
mod playing;
mod readers;
mod samples;

use std::panic::catch_unwind;

use readers::{READERS, Reader};
use reprise::engine::value::Random;

/// Gives a reader so many edited samples. It must never panic, and must accept some but not all.
fn survives_edits(reader_name: &str, cases: u32) {
    let Reader { samples, read, .. } = READERS
        .iter()
        .find(|reader| reader.name == reader_name)
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let samples = samples();
    for sample in &samples {
        read(sample, folder.path()).unwrap();
    }

    let mut random = Random::new(1);
    let mut accepted = 0;
    for sample in samples.iter().cycle().take(cases as usize) {
        let mut bytes = sample.clone();
        for _ in 0..random.range(1..=3) {
            edits::edit(&mut bytes, &mut random);
        }
        let Ok(is_accepted) = catch_unwind(|| read(&bytes, folder.path()).is_ok()) else {
            panic!("it was given:\n{}", String::from_utf8_lossy(&bytes));
        };
        if is_accepted {
            accepted += 1;
        }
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
    binary_replays_survive_edits_behind_their_checksums: "binary-replay", 120;
    binary_replays_of_format_2_survive_edits: "binary-replay-2", 60;
    binary_replays_with_sticks_survive_edits: "binary-sticks", 200;
    text_replays_survive_edits: "text-replay", 200;
    text_replays_with_sticks_survive_edits: "text-sticks", 200;
    pages_survive_edits: "page", 100;
    what_a_peer_sends_survives_edits: "packets", 300;
    what_a_host_offers_survives_edits: "setup", 100;
    bindings_survive_edits: "bindings", 300;
    bindings_of_sticks_survive_edits: "stick-bindings", 300;
    levels_survive_edits: "level", 400;
    packs_survive_edits: "pack", 60;
    asset_lists_survive_edits: "assets", 60;
    course_levels_survive_edits: "course", 100;
    tiled_maps_survive_edits: "tiled", 100;
    json_maps_survive_edits: "tiled-json", 60;
    import_rules_survive_edits: "import-rules", 60;
    edited_levels_can_be_drawn: "pictures", 30;
    edited_maps_can_be_drawn: "tiled-art", 60;
}
