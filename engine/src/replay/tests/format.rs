//! Both forms of file: their bytes, their limits, and what is said of damaged ones.

use super::*;
use crate::codec::encode_piece;

/// Where a piece of a recording ends.
struct PieceEnd {
    offset: usize,
    ticks: u32,
}

/// The file that a recorder would write with a piece every `piece_ticks`, and the pieces' ends.
fn journal(replay: &Replay<CorrectToy>, piece_ticks: u32) -> (Vec<u8>, Vec<PieceEnd>) {
    let mut writer = binary::Writer::new(&replay.header).unwrap();
    let mut ends = Vec::new();
    for ticks in (0..=replay.inputs.ticks()).step_by(piece_ticks as usize) {
        let mut so_far = Replay {
            header: replay.header.clone(),
            inputs: replay.inputs.clone(),
            checks: replay.checks.clone(),
        };
        so_far.rewind(ticks);
        writer.catch_up(&so_far);
        let offset = writer.bytes.len();
        ends.push(PieceEnd { offset, ticks });
    }
    writer.end();
    (writer.bytes, ends)
}

fn read_text(text: &str) -> Replay<CorrectToy> {
    text::read(&Source::new("a", text)).unwrap()
}

/// The content of a setup piece whose actions are `Left` and `Right`.
fn setup_piece(header: &str) -> Vec<u8> {
    encode_piece(&(0_u32, "Left Right", header))
}

/// The content of a frames piece with one hold. Its last three lists are empty.
fn frames_piece(ticks: u32, action_bits: u32) -> Vec<u8> {
    encode_piece(&(1_u32, vec![ticks], vec![action_bits], [0_u8; 3]))
}

#[test]
fn every_flipped_bit_is_reported_as_damage() {
    let replay = busy_replay::<CorrectToy>(120);
    let compact = binary::write(&replay).unwrap();
    let (recorded, _) = journal(&replay, 30);
    for mut bytes in [compact, recorded] {
        assert_eq!(verdict_of(&bytes).status(), Status::Ok);
        for bit in 0..bytes.len() * 8 {
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(verdict_of(&bytes).status(), Status::Damaged, "bit {bit}");
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn every_cut_is_reported_and_gives_up_every_whole_piece() {
    let (bytes, ends) = journal(&busy_replay(120), 15);
    for length in 0..bytes.len() {
        let verdict = verdict_of(&bytes[..length]);
        assert_eq!(verdict.status(), Status::Truncated, "at {length}");
        let last_whole_piece = ends.iter().rfind(|end| end.offset <= length);
        assert_eq!(
            verdict.played.map(|played| played.ticks),
            last_whole_piece.map(|end| end.ticks),
            "at {length}"
        );
    }
}

#[test]
fn zeros_that_a_power_cut_left_at_the_end_are_a_cut() {
    let (mut bytes, ends) = journal(&busy_replay(120), 30);
    for start in [ends[3].offset + 20, ends[3].offset] {
        bytes[start..].fill(0);
        let verdict = verdict_of(&bytes);
        assert_eq!(verdict.status(), Status::Truncated);
        assert_eq!(played(&verdict).ticks, 90);
    }
}

#[test]
fn a_setup_that_would_unpack_past_the_limit_is_stored_as_it_is() {
    let mut replay = busy_replay::<CorrectToy>(1);
    replay.header.note = Some(".".repeat(6 << 20));
    let bytes = binary::write(&replay).unwrap();
    assert_eq!(verdict_of(bytes).status(), Status::Ok);
}

#[test]
fn a_lost_doubled_or_trailing_piece_is_damage() {
    let (bytes, ends) = journal(&busy_replay(120), 30);
    let start = ends[1].offset;
    let end = ends[2].offset;
    let lost = [&bytes[..start], &bytes[end..]];
    let doubled = [&bytes[..end], &bytes[start..]];
    let trailing = [&bytes[..], b"\n"];
    for parts in [lost, doubled, trailing] {
        assert_eq!(verdict_of(parts.concat()).status(), Status::Damaged);
    }
}

#[test]
fn a_busy_minute_takes_under_a_thousand_bytes_beside_the_setup() {
    let header = busy_replay::<CorrectToy>(0).header;
    let setup_bytes = binary::Writer::new(&header).unwrap().bytes.len();
    for minutes in [1, 10] {
        let replay = busy_replay::<CorrectToy>(minutes * 3600);
        assert!(replay.inputs.holds().count() as u32 >= minutes * 290);
        assert_eq!(replay.checks.len() as u32, minutes * 60);
        let bytes = (binary::write(&replay).unwrap().len() - setup_bytes) as u32;
        assert!(
            bytes <= minutes * 1000,
            "{bytes} bytes for {minutes} minutes"
        );
    }
}

#[test]
fn the_bytes_are_pinned() {
    let replay = read_text(
        "(level: \"near\", pinned: 10, rules: 1, seed: 7, \
         inputs: [(300, [Left]), (2, [Jump, Grab(-1, 2)])], checks: [(60, 0x01020304)])",
    );
    let mut writer = binary::Writer::new(&replay.header).unwrap();
    writer.catch_up(&replay);
    writer.mark(Mark::Slowed);
    writer.rewind(&replay);
    writer.end();
    let golden = include_bytes!("../../../../tests/frozen/0.1/golden.bin");
    assert_eq!(writer.bytes, golden);

    let (read, truncation) = binary::read::<CorrectToy>(golden).unwrap();
    assert!(truncation.is_none());
    assert_eq!(read.inputs, replay.inputs);
    assert_eq!(read.checks, replay.checks);
    assert_eq!(read.header.marks, [Mark::Rewound, Mark::Slowed].into());
}

#[test]
fn a_newer_or_foreign_replay_is_refused_by_name_in_both_forms() {
    let newer_format = "format version 3 is newer than this program, which knows up to 2";
    let cases = [
        ("format: 3", newer_format),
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
            let verdict = verdict_of(bytes);
            assert_eq!(verdict.status(), Status::Unusable);
            assert_eq!(verdict.error().unwrap().message(), expected);
        }
    }
    let verdict = verdict_of(binary::forged(3, &[]));
    assert_eq!(verdict.error().unwrap().message(), newer_format);
}

#[test]
fn a_file_that_claims_too_much_is_refused_with_the_limit() {
    let setup = setup_piece("(level: \"near\")");
    let day = frames_piece(MAX_TICKS, 0);
    assert!(binary::read::<CorrectToy>(&binary::forged(1, &[&setup, &day])).is_ok());

    let too_long = binary::forged(1, &[&setup, &day, &frames_piece(1, 0)]);
    let too_large_error = binary::forged(1, &[&setup, &vec![1; 1 << 20]]);
    let too_deep = binary::forged(1, &[&setup_piece(&"(".repeat(9999))]);
    let too_long_text = "(level: \"near\", inputs: [(99999999999, [])])";
    let cases = [
        (too_long, "limit of 24 hours"),
        (too_large_error, "limit of 256 KiB"),
        (binary::forged_bomb(6 << 20), "limit of 5"),
        (too_deep, "limit of 32"),
        (too_long_text.into(), "limit of 24 hours"),
    ];
    for (bytes, limit) in cases {
        let verdict = verdict_of(bytes);
        let json = verdict.to_json();
        assert_eq!(verdict.status(), Status::Unusable, "{json}");
        assert!(json.contains(limit), "{json}");
    }
}

#[test]
fn a_binary_replay_names_its_actions() {
    let setup = encode_piece(&(0_u32, "Gone Right", "(level: \"near\")"));
    let end_at_tick_10 = [4, 10];
    let verdict_holding = |action_bits| {
        let frames = frames_piece(10, action_bits);
        verdict_of(binary::forged(1, &[&setup, &frames, &end_at_tick_10]))
    };
    assert!(played(&verdict_holding(0b10)).finished);
    let verdict = verdict_holding(0b01);
    assert_eq!(verdict.error().unwrap().message(), "unknown action `Gone`");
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
        let verdict = verdict_of(format!("(level: \"near\", inputs: {inputs})"));
        assert_eq!(verdict.status(), Status::Damaged);
        let summary = verdict.error().unwrap().summary();
        assert_eq!(summary, format!("a.replay:{expected}"));
    }
}

/// A text replay with a wide range of fields and awkward values.
const EVERYTHING: &str = concat!(
    r#"(
    level: "near", seed: 18446744073709551615, upgrades: ["sail", "oil"], sandbox: true, "#,
    r#"start: (3, -4),
    marks: [rewound], recorded: "2026-01-02T03:04:05+01:00", note: "\u{1b}[2J \"é\"\n", "#,
    r#"expect: (finish_by: 9, place: 10),
    stamped: (finished: true, ticks: 9), inputs: [(5, [Right, Grab(1, 2)]), (4, [])], "#,
    r#"checks: [(5, 1), (99, 2)],
)"#
);

/// A pattern for up to two characters, most of which mean something in RON.
const RON_NOISE: &str = "[\\]\\[(){}:,\"'r#/*\\\\ é0a-]{0,2}";

/// A frame with a key for each of the low seven bits, and the pointer for the top one.
fn frame_from_bits(bits: u8, pointer: Vec2) -> Frame<ToyAction> {
    let mut frame = Frame::EMPTY;
    for (bit, key) in ToyAction::KEYS.into_iter().enumerate() {
        if bits & (1 << bit) != 0 {
            frame = frame.with(key);
        }
    }
    if bits >= 128 {
        frame = frame.pointing(pointer);
    }
    frame
}

/// The content of a piece: a tag that is mostly valid, then bytes that are often small.
fn random_piece() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![0..4_u8, any::<u8>()];
    (0..6_u8, vec(byte, 0..14)).prop_map(|(tag, rest)| [vec![tag], rest].concat())
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn text_and_binary_convert_both_ways_with_nothing_lost(
        holds in vec((0..5000_u32, any::<u8>(), any::<(i32, i32)>()), 0..12),
    ) {
        let mut replay = read_text(EVERYTHING);
        for (ticks, bits, (x, y)) in holds {
            replay.inputs.push(ticks, frame_from_bits(bits, Vec2::new(x, y))).unwrap();
        }
        let text = text::write(&replay).unwrap();
        let bytes = binary::write(&read_text(&text)).unwrap();
        let (converted, _) = binary::read::<CorrectToy>(&bytes).unwrap();
        prop_assert_eq!(&converted.inputs, &replay.inputs);
        prop_assert_eq!(&converted.checks, &replay.checks);
        prop_assert_eq!(converted.header.fields().len(), 11);
        prop_assert_eq!(text::write(&converted).unwrap(), text);
    }

    /// The malformed pieces get valid checksums, so that they reach the decoder.
    #[test]
    fn malformed_pieces_never_panic(pieces in vec(random_piece(), 0..5)) {
        let setup = setup_piece("(level: \"near\")");
        let mut contents = vec![setup.as_slice()];
        contents.extend(pieces.iter().map(Vec::as_slice));
        if let Ok((replay, _)) = binary::read::<CorrectToy>(&binary::forged(1, &contents)) {
            let bytes = binary::write(&replay).unwrap();
            let (reread, _) = binary::read::<CorrectToy>(&bytes).unwrap();
            prop_assert_eq!(reread.inputs, replay.inputs);
        }
    }

    #[test]
    fn mangled_text_is_read_or_refused_with_its_name(
        edits in vec((0..EVERYTHING.len(), 0..4_usize, RON_NOISE), 1..4),
    ) {
        let mut bytes = EVERYTHING.as_bytes().to_vec();
        for (offset, removed, inserted) in edits {
            let start = offset.min(bytes.len());
            let end = (offset + removed).min(bytes.len());
            bytes.splice(start..end, inserted.into_bytes());
        }
        match ReplayFile::<CorrectToy>::decode(Path::new("a.replay"), bytes) {
            Ok(opened) => {
                let rewritten = Source::new("a", text::write(&opened.replay).unwrap());
                prop_assert!(text::read::<CorrectToy>(&rewritten).is_ok());
            }
            Err(failure) => prop_assert!(failure.error.summary().starts_with("a.replay:")),
        }
    }
}

#[test]
fn with_no_rules_named_a_pinned_replay_has_the_first_and_a_linked_one_the_newest() {
    let rules = |text: &str| played(&verdict_of(text)).rules;
    assert_eq!(rules("(level: \"near\", pinned: 10, inputs: [])"), 1);
    assert_eq!(rules("(level: \"near\", inputs: [])"), CorrectToy::RULES);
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
            ..endless::<CorrectToy>()
        };
        let replay = Replay::new("far", &setup, Inputs::default());
        let error = replay.save(&path).unwrap_err();
        assert!(error.message().contains(fault), "{error}");
        assert!(!path.exists());
    }
}
