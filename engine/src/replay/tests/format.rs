use super::*;
use crate::codec::encode_piece;

fn journal(replay: &Replay<Sound>, piece_ticks: u32) -> (Vec<u8>, Vec<(usize, u32)>) {
    let (mut writer, mut ends) = (binary::Writer::new(&replay.header).unwrap(), Vec::new());
    for ticks in (0..=replay.inputs.ticks()).step_by(piece_ticks as usize) {
        let mut so_far = Replay {
            header: replay.header.clone(),
            inputs: replay.inputs.clone(),
            checks: replay.checks.clone(),
        };
        so_far.rewind(ticks);
        writer.catch_up(&so_far);
        ends.push((writer.bytes.len(), ticks));
    }
    writer.end();
    (writer.bytes, ends)
}

#[test]
fn every_flipped_bit_is_reported_as_damage() {
    let replay = busy_replay::<Sound>(120);
    for mut bytes in [binary::write(&replay).unwrap(), journal(&replay, 30).0] {
        assert_eq!(judge::<Sound>(&bytes, false).status(), Status::Ok);
        for bit in 0..bytes.len() * 8 {
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(
                judge::<Sound>(&bytes, false).status(),
                Status::Damaged,
                "bit {bit}"
            );
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn every_cut_is_reported_and_gives_up_every_whole_piece() {
    let (bytes, ends) = journal(&busy_replay(120), 15);
    for length in 0..bytes.len() {
        let verdict = judge::<Sound>(&bytes[..length], false);
        assert_eq!(verdict.status(), Status::Truncated, "at {length}");
        let whole = ends
            .iter()
            .rfind(|(end, _)| *end <= length)
            .map(|(_, ticks)| *ticks);
        assert_eq!(
            verdict.played.map(|played| played.ticks),
            whole,
            "at {length}"
        );
    }
}

#[test]
fn zeros_that_a_power_cut_left_at_the_end_are_a_cut() {
    let (mut bytes, ends) = journal(&busy_replay(120), 30);
    for start in [ends[3].0 + 20, ends[3].0] {
        bytes[start..].fill(0);
        let verdict = judge::<Sound>(&bytes, false);
        assert_eq!(
            (verdict.status(), played(&verdict).ticks),
            (Status::Truncated, 90)
        );
    }
}

#[test]
fn a_setup_that_would_unpack_past_the_limit_is_stored_as_it_is() {
    let mut replay = busy_replay::<Sound>(1);
    replay.header.note = Some(".".repeat(6 << 20));
    assert_eq!(
        judge::<Sound>(&binary::write(&replay).unwrap(), false).status(),
        Status::Ok
    );
}

#[test]
fn a_lost_doubled_or_trailing_piece_is_damage() {
    let (bytes, ends) = journal(&busy_replay(120), 30);
    let (start, end) = (ends[1].0, ends[2].0);
    for spoiled in [
        [&bytes[..start], &bytes[end..]],
        [&bytes[..end], &bytes[start..]],
        [&bytes, b"\n"],
    ] {
        assert_eq!(
            judge::<Sound>(&spoiled.concat(), false).status(),
            Status::Damaged
        );
    }
}

#[test]
fn a_busy_minute_takes_under_a_thousand_bytes_beside_the_setup() {
    let setup = binary::Writer::new(&busy_replay::<Sound>(0).header)
        .unwrap()
        .bytes
        .len();
    for minutes in [1, 10] {
        let replay = busy_replay::<Sound>(minutes * 3600);
        assert!(replay.inputs.holds().count() as u32 >= minutes * 290);
        assert_eq!(replay.checks.len() as u32, minutes * 60);
        let bytes = (binary::write(&replay).unwrap().len() - setup) as u32;
        assert!(
            bytes <= minutes * 1000,
            "{bytes} bytes for {minutes} minutes"
        );
    }
}

#[test]
fn the_bytes_are_pinned() {
    let text = "(level: \"near\", pinned: 10, rules: 1, seed: 7, inputs: [(300, [Left]), (2, [Jump, Grab(-1, 2)])], checks: [(60, 0x01020304)])";
    let replay = text::read::<Sound>(&Source::new("golden", text)).unwrap();
    let mut writer = binary::Writer::new(&replay.header).unwrap();
    writer.catch_up(&replay);
    writer.mark(Mark::Slowed);
    writer.rewind(&replay);
    writer.end();
    let golden = include_bytes!("../../../../tests/frozen/0.1/golden.bin");
    assert_eq!(writer.bytes, golden);

    let (read, cut) = binary::read::<Sound>(golden).unwrap();
    assert!(cut.is_none() && read.inputs == replay.inputs && read.checks == replay.checks);
    assert!(
        read.header
            .marks
            .into_iter()
            .eq([Mark::Rewound, Mark::Slowed])
    );
}

fn setup_piece(header: &str) -> Vec<u8> {
    encode_piece(&(0_u32, "Left Right", header))
}

#[test]
fn a_newer_or_foreign_replay_is_refused_by_name_in_both_forms() {
    let cases = [
        (
            "format: 2",
            "format version 2 is newer than this program, which knows up to 1",
        ),
        (
            "rules: 3",
            "rules version 3 is newer than this program, which knows up to 2",
        ),
        (
            "game: \"chess\"",
            "this is a replay of `chess`, not of `toy`",
        ),
    ];
    for (field, expected) in cases {
        let text = format!("(level: \"near\", novelty: 1, {field}, inputs: [])");
        for bytes in [binary::forged(1, &[&setup_piece(&text)]), text.into_bytes()] {
            let verdict = judge::<Sound>(&bytes, false);
            assert_eq!(
                (verdict.status(), verdict.error().unwrap().message()),
                (Status::Unusable, expected)
            );
        }
    }
    assert_eq!(
        judge::<Sound>(&binary::forged(2, &[]), false)
            .error()
            .unwrap()
            .message(),
        cases[0].1
    );
}

#[test]
fn a_file_that_claims_too_much_is_refused_with_the_limit() {
    let setup = setup_piece("(level: \"near\")");
    let frames = |ticks: u32| encode_piece(&(1_u32, vec![ticks], vec![0_u32], [0_u8; 3]));
    let day = inputs::MAX_TICKS;
    assert!(binary::read::<Sound>(&binary::forged(1, &[&setup, &frames(day)])).is_ok());
    let cases = [
        (
            binary::forged(1, &[&setup, &frames(day), &frames(1)]),
            "limit of 24 hours",
        ),
        (
            binary::forged(1, &[&setup, &vec![1; 1 << 20]]),
            "limit of 256 KiB",
        ),
        (binary::forged_bomb(6 << 20), "limit of 5"),
        (
            binary::forged(1, &[&setup_piece(&"(".repeat(9999))]),
            "limit of 32",
        ),
        (
            "(level: \"near\", inputs: [(99999999999, [])])".into(),
            "limit of 24 hours",
        ),
    ];
    for (bytes, limit) in cases {
        let verdict = judge::<Sound>(&bytes, false);
        assert!(
            verdict.status() == Status::Unusable && verdict.to_json().contains(limit),
            "{}",
            verdict.to_json()
        );
    }
}

#[test]
fn a_binary_replay_names_its_actions() {
    let setup = encode_piece(&(0_u32, "Gone Right", "(level: \"near\")"));
    let pieces = |bits: u32| {
        [
            setup.clone(),
            encode_piece(&(1_u32, vec![10_u32], vec![bits], [0_u8; 3])),
            vec![4, 10],
        ]
    };
    let verdict = |bits| {
        judge::<Sound>(
            &binary::forged(1, &pieces(bits).each_ref().map(Vec::as_slice)),
            false,
        )
    };
    assert!(played(&verdict(0b10)).finished);
    assert_eq!(
        verdict(0b01).error().unwrap().message(),
        "unknown action `Gone`"
    );
}

#[test]
fn faults_in_a_text_replay_are_placed() {
    let cases = [
        (
            "[(3, [Rihgt])]",
            "1:31: unknown action `Rihgt`; did you mean `Right`?",
        ),
        (
            "[(3, [Up, up])]",
            "1:35: `up` is listed twice; merge the two, or remove one",
        ),
        (
            "[(3, [Grab])]",
            "1:31: `Grab` needs the pointer, as in `Grab(120, 64)`",
        ),
        (
            "[(3, Left, Jump)]",
            "1:26: expected ticks and actions, as in `(30, [Right, Jump])`",
        ),
        ("[(-3, [])]", "1:27: a hold cannot last less than no ticks"),
        (
            "[], expect: (palce: 1)",
            "1:38: unknown expectation `palce`; did you mean `place`?",
        ),
    ];
    for (inputs, expected) in cases {
        let verdict = judge::<Sound>(
            format!("(level: \"near\", inputs: {inputs})").as_bytes(),
            false,
        );
        assert_eq!(
            (verdict.status(), verdict.error().unwrap().summary()),
            (Status::Damaged, format!("a.replay:{expected}"))
        );
    }
}

const EVERYTHING: &str = r#"(
    level: "near", seed: 18446744073709551615, upgrades: ["sail", "oil"], sandbox: true, start: (3, -4),
    marks: [rewound], recorded: "2026-01-02T03:04:05+01:00", note: "\u{1b}[2J \"é\"\n", expect: (finish_by: 9, place: 10),
    stamped: (finished: true, ticks: 9), inputs: [(5, [Right, Grab(1, 2)]), (4, [])], checks: [(5, 1), (99, 2)],
)"#;

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn text_and_binary_convert_both_ways_with_nothing_lost(holds in prop::collection::vec((0..5000_u32, any::<u8>(), any::<(i32, i32)>()), 0..12)) {
        let mut replay = text::read::<Sound>(&Source::new("a", EVERYTHING)).unwrap();
        for (ticks, bits, (x, y)) in holds {
            let frame: Frame<Push> = (0..7).filter(|bit| bits >> bit & 1 == 1).map(|bit| Push::KEYS[bit]).collect();
            replay.inputs.push(ticks, if bits >= 128 { frame.pointing(Vec2::new(x, y)) } else { frame }).unwrap();
        }
        let text = text::write(&replay).unwrap();
        let bytes = binary::write(&text::read::<Sound>(&Source::new("a", &text)).unwrap()).unwrap();
        let (back, _) = binary::read::<Sound>(&bytes).unwrap();
        prop_assert!(back.inputs == replay.inputs && back.checks == replay.checks);
        prop_assert_eq!(back.header.fields().len(), 11);
        prop_assert_eq!(text::write(&back).unwrap(), text);
    }

    /// The pieces are sealed after they are spoiled, so this reaches past the checksums.
    #[test]
    fn malformed_pieces_never_panic(pieces in prop::collection::vec((0..6_u8, prop::collection::vec(prop_oneof![0..4_u8, any::<u8>()], 0..14)), 0..5)) {
        let pieces: Vec<Vec<u8>> = pieces.into_iter().map(|(tag, rest)| [vec![tag], rest].concat()).collect();
        let setup = setup_piece("(level: \"near\")");
        let all: Vec<&[u8]> = [&setup].into_iter().chain(&pieces).map(Vec::as_slice).collect();
        if let Ok((replay, _)) = binary::read::<Sound>(&binary::forged(1, &all)) {
            prop_assert!(binary::read::<Sound>(&binary::write(&replay).unwrap()).unwrap().0.inputs == replay.inputs);
        }
    }

    #[test]
    fn mangled_text_is_read_or_refused_with_its_name(edits in prop::collection::vec((0..EVERYTHING.len(), 0..4_usize, "[\\]\\[(){}:,\"'r#/*\\\\ é0a-]{0,2}"), 1..4)) {
        let mut bytes = EVERYTHING.as_bytes().to_vec();
        for (at, removed, inserted) in edits {
            bytes.splice(at.min(bytes.len())..(at + removed).min(bytes.len()), inserted.into_bytes());
        }
        match Opened::<Sound>::decode(Path::new("a.replay"), bytes) {
            Ok(opened) => prop_assert!(text::read::<Sound>(&Source::new("a", text::write(&opened.replay).unwrap())).is_ok()),
            Err(refusal) => prop_assert!(refusal.error.summary().starts_with("a.replay:")),
        }
    }
}

#[test]
fn with_no_rules_named_a_pinned_replay_has_the_first_and_a_linked_one_the_newest() {
    let rules = |text: &str| played(&judge::<Sound>(text.as_bytes(), false)).rules;
    assert_eq!(rules("(level: \"near\", pinned: 10, inputs: [])"), 1);
    assert_eq!(rules("(level: \"near\", inputs: [])"), Sound::RULES);
}

#[test]
fn a_setup_that_could_not_be_read_back_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay");
    for (rules, upgrade, fault) in [
        (0, "oil", "version 0"),
        (3, "oil", "version 3"),
        (1, "wings", "`wings`"),
    ] {
        let setup = Setup {
            rules,
            upgrades: vec![upgrade],
            ..endless::<Sound>()
        };
        let error = Replay::new("far", &setup, Inputs::default())
            .save(&path)
            .unwrap_err();
        assert!(error.message().contains(fault) && !path.exists(), "{error}");
    }
}
