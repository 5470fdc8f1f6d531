use super::*;

fn judge_text(text: &str) -> Verdict {
    judge::<Sound>(text.as_bytes(), false)
}

/// The replay, with Jump flipped on one tick.
fn tampered(replay: &Replay<Sound>, tick: u32) -> Replay<Sound> {
    let mut inputs = Inputs::default();
    for (at, frame) in (1..).zip(replay.inputs.frames_after(0)) {
        let flipped = Push::KEYS
            .into_iter()
            .filter(|&key| frame.holds(key) != (key == Push::Jump && at == tick));
        inputs.push(1, flipped.collect()).unwrap();
    }
    Replay {
        header: replay.header.clone(),
        inputs,
        checks: replay.checks.clone(),
    }
}

#[test]
fn a_fault_at_the_first_a_middle_or_the_last_tick_is_found_and_exactly_if_dense() {
    let mut replay = busy_replay::<Sound>(200);
    let bounds = |replay: &Replay<Sound>| {
        [1, 100, 200].map(|tick| {
            let verdict = judge::<Sound>(&binary::write(&tampered(replay, tick)).unwrap(), false);
            assert_eq!(verdict.status(), Status::Desync);
            (
                played(&verdict).last_good_tick.unwrap(),
                played(&verdict).first_bad_tick.unwrap(),
            )
        })
    };
    assert_eq!(bounds(&replay), [(0, 60), (60, 120), (180, 200)]);
    replay.stamp(&endless(), Density::EveryTick);
    assert_eq!(bounds(&replay), [(0, 1), (99, 100), (199, 200)]);
}

#[test]
fn a_run_that_outlasts_its_checksums_or_falls_short_of_them_is_a_desync() {
    let mut replay = busy_replay::<Sound>(200);
    replay.inputs.push(9, Frame::EMPTY).unwrap();
    assert_eq!(
        played(&judge::<Sound>(&binary::write(&replay).unwrap(), false)).first_bad_tick,
        Some(201)
    );
    replay.inputs.truncate(180);
    assert_eq!(
        played(&judge::<Sound>(&binary::write(&replay).unwrap(), false)).first_bad_tick,
        Some(200)
    );
}

#[test]
fn time_and_outcome_are_recomputed_whatever_the_header_claims() {
    let verdict = judge_text(
        "(level: \"near\", stamped: (finished: true, ticks: 1, place: 99), inputs: [(7, [Right])])",
    );
    assert!(
        verdict
            .to_json()
            .contains(r#""ticks":7,"checks":0,"outcome":"unfinished""#)
    );
    assert_eq!(played(&verdict).figures["place"], 7);
}

#[test]
fn a_run_ends_on_its_finishing_tick_and_expectations_are_enforced() {
    let status = |expect: &str| {
        judge_text(&format!(
            "(level: \"near\", expect: ({expect}), inputs: [(99, [Right])])"
        ))
        .status()
    };
    assert_eq!(
        ["finish_by: 10, place: 10", "finish_by: 9", "place: 11"].map(status),
        [Status::Ok, Status::Failed, Status::Failed]
    );
    assert_eq!(
        judge_text("(level: \"far\", expect: (finish_by: 999), inputs: [])").status(),
        Status::Failed
    );
}

#[test]
fn only_an_unaltered_level_under_its_own_name_is_stock() {
    let is_stock = |fields: &str| played(&judge_text(&format!("({fields}, inputs: [])"))).stock;
    assert!(is_stock("level: \"near\", pinned: 10") && is_stock("level: \"copy.ron\", pinned: 10"));
    assert!(!is_stock("level: \"near\", pinned: 9") && !is_stock("level: \"far\", pinned: 10"));
}

#[test]
fn the_sandbox_and_a_moved_start_are_marks_even_if_the_file_does_not_list_them() {
    let verdict = judge_text("(level: \"near\", sandbox: true, start: (1, 1), inputs: [])");
    assert!(
        verdict
            .to_json()
            .contains(r#""marks":["sandbox","moved_start"]"#)
    );
}

#[test]
fn paranoia_passes_a_sound_game_and_each_check_catches_its_own_fault() {
    fn fault<const FAULT: u8>() -> Option<String> {
        let bytes = binary::write(&busy_replay::<Toy<FAULT>>(100)).unwrap();
        assert_eq!(
            judge::<Toy<FAULT>>(&bytes, false).status(),
            Status::Ok,
            "a straight run hides the fault"
        );
        judge::<Toy<FAULT>>(&bytes, true)
            .error()
            .map(|error| error.message().to_owned())
    }
    assert_eq!(fault::<{ toy::NO_FAULT }>(), None);
    assert_eq!(
        fault::<{ toy::FORGETFUL_COPY }>().unwrap(),
        "at tick 40, a copy of the state differs (globals.copied: 1 → 0)"
    );
    assert!(
        fault::<{ toy::FORGETFUL_SAVE }>()
            .unwrap()
            .starts_with("at tick 40, a saved and restored state differs")
    );
    assert!(fault::<{ toy::STATE_IN_THE_RULES }>().unwrap().starts_with(
        "at tick 40, rolling back and replaying gives another state (0@1 cart, Cart.place: "
    ));
}

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn random_seeks_equal_a_straight_run_and_fire_no_events(seeks in prop::collection::vec((0..700_u32, 0..3_u32), 1..30)) {
        let (replay, mut hashes) = (busy_replay::<Sound>(600), Vec::new());
        replay.play(&endless(), |run| hashes.push(run.state().hash()));
        let mut playback = Playback::new(replay, &endless());
        for (tick, steps) in seeks {
            playback.seek(tick);
            prop_assert_eq!(playback.run().events().all().count(), 0);
            (0..steps).for_each(|_| _ = playback.step());
            prop_assert_eq!(playback.run().state().hash(), hashes[(tick + steps).min(600) as usize]);
        }
    }
}
