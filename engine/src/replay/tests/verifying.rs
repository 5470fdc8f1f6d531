//! What verifying finds: desyncs, missed expectations, marks, and faults in the game itself.

use super::*;

fn verdict_of_replay(replay: &Replay<CorrectToy>) -> Verdict {
    verdict_of(binary::write(replay).unwrap())
}

/// A copy of the replay with Jump flipped on one tick, and the checksums unchanged.
fn tampered(replay: &Replay<CorrectToy>, tampered_tick: u32) -> Replay<CorrectToy> {
    let mut inputs = Inputs::default();
    for (tick, mut frame) in (1..).zip(replay.inputs.frames_after(0)) {
        if tick == tampered_tick {
            frame = if frame.holds(ToyAction::Jump) {
                frame.without(ToyAction::Jump)
            } else {
                frame.with(ToyAction::Jump)
            };
        }
        inputs.push(1, frame).unwrap();
    }
    Replay {
        header: replay.header.clone(),
        inputs,
        checks: replay.checks.clone(),
    }
}

#[test]
fn a_fault_at_the_first_a_middle_or_the_last_tick_is_found_and_exactly_if_dense() {
    let mut replay = busy_replay::<CorrectToy>(200);
    let bounds = |replay: &Replay<CorrectToy>| {
        [1, 100, 200].map(|tick| {
            let verdict = verdict_of_replay(&tampered(replay, tick));
            assert_eq!(verdict.status(), Status::Desync);
            let run = played(&verdict);
            (run.last_good_tick.unwrap(), run.first_bad_tick.unwrap())
        })
    };
    assert_eq!(bounds(&replay), [(0, 60), (60, 120), (180, 200)]);
    replay.stamp(&endless(), Density::EveryTick);
    assert_eq!(bounds(&replay), [(0, 1), (99, 100), (199, 200)]);
}

#[test]
fn a_run_that_outlasts_its_checksums_or_falls_short_of_them_is_a_desync() {
    let first_bad_tick =
        |replay: &Replay<CorrectToy>| played(&verdict_of_replay(replay)).first_bad_tick;
    let mut replay = busy_replay::<CorrectToy>(200);
    replay.inputs.push(9, Frame::EMPTY).unwrap();
    assert_eq!(first_bad_tick(&replay), Some(201));
    replay.inputs.truncate(180);
    assert_eq!(first_bad_tick(&replay), Some(200));
}

#[test]
fn time_and_outcome_are_recomputed_whatever_the_header_claims() {
    let verdict = verdict_of(
        "(level: \"near\", stamped: (finished: true, ticks: 1, place: 99), inputs: [(7, [Right])])",
    );
    let json = verdict.to_json();
    assert!(json.contains(r#""ticks":7,"checks":0,"outcome":"unfinished""#));
    assert_eq!(played(&verdict).figures["place"], 7);
}

#[test]
fn a_run_ends_on_its_finishing_tick_and_expectations_are_enforced() {
    let status = |expect: &str| {
        let text = format!("(level: \"near\", expect: ({expect}), inputs: [(99, [Right])])");
        verdict_of(text).status()
    };
    assert_eq!(status("finish_by: 10, place: 10"), Status::Ok);
    assert_eq!(status("finish_by: 9"), Status::Failed);
    assert_eq!(status("place: 11"), Status::Failed);
    let unfinished = verdict_of("(level: \"far\", expect: (finish_by: 999), inputs: [])");
    assert_eq!(unfinished.status(), Status::Failed);
}

#[test]
fn only_an_unaltered_level_under_its_own_name_is_stock() {
    let is_stock = |fields: &str| played(&verdict_of(format!("({fields}, inputs: [])"))).stock;
    assert!(is_stock("level: \"near\", pinned: 10"));
    assert!(is_stock("level: \"copy.ron\", pinned: 10"));
    assert!(!is_stock("level: \"near\", pinned: 9"));
    assert!(!is_stock("level: \"far\", pinned: 10"));
}

#[test]
fn the_sandbox_and_a_moved_start_are_marks_even_if_the_file_does_not_list_them() {
    let json = verdict_of("(level: \"near\", sandbox: true, start: (1, 1), inputs: [])").to_json();
    assert!(json.contains(r#""marks":["sandbox","moved_start"]"#));
}

/// What the paranoid checks say of a game with this fault.
fn paranoid_message<const FAULT: u8>() -> Option<String> {
    let bytes = binary::write(&busy_replay::<Toy<FAULT>>(100)).unwrap();
    let plain = verdict_for_game::<Toy<FAULT>>(&bytes, false);
    assert_eq!(plain.status(), Status::Ok, "a straight run hides the fault");
    let paranoid = verdict_for_game::<Toy<FAULT>>(&bytes, true);
    paranoid.error().map(|error| error.message().to_owned())
}

#[test]
fn paranoid_checks_pass_a_correct_game_and_each_catches_its_own_fault() {
    assert_eq!(paranoid_message::<{ toy::NO_FAULT }>(), None);

    let message = paranoid_message::<{ toy::FORGETFUL_COPY }>().unwrap();
    let expected = "at tick 40, a copy of the state differs (globals.copied: 1 → 0)";
    assert_eq!(message, expected);

    let message = paranoid_message::<{ toy::FORGETFUL_SAVE }>().unwrap();
    assert!(message.starts_with("at tick 40, a saved and restored state differs"));

    let message = paranoid_message::<{ toy::STATE_IN_THE_RULES }>().unwrap();
    assert!(message.starts_with(
        "at tick 40, rolling back and replaying gives another state (0@1 cart, Cart.place: "
    ));
}

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn random_seeks_equal_a_straight_run_and_fire_no_events(
        seeks in vec((0..700_u32, 0..3_u32), 1..30),
    ) {
        let replay = busy_replay::<CorrectToy>(600);
        let mut hashes = Vec::new();
        replay.play(&endless(), |batch| hashes.push(batch.run().state().hash()));
        let mut playback = Playback::new(replay, &endless());
        for (tick, steps) in seeks {
            playback.seek(tick);
            prop_assert_eq!(playback.run().events().all().count(), 0);
            for _ in 0..steps {
                playback.step();
            }
            let expected_tick = (tick + steps).min(600);
            prop_assert_eq!(playback.run().state().hash(), hashes[expected_tick as usize]);
        }
    }
}
