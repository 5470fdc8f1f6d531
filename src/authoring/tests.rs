//! Tests of changing a draft, and of the text that it is saved as.

use reprise_engine::assets::DialogueLine;
use reprise_engine::ecs::Components;
use reprise_engine::files::Data;
use reprise_engine::replay::level_hash;
use reprise_engine::sim::Simulation;
use reprise_engine::text::{Source, to_ron};

use super::*;
use crate::rules::Reprise;
use crate::rules::components::{Body, Health, Parts, Sleeper};

const FIRST_LISTED: EntityRef = EntityRef::Listed(0);

fn draft_of(text: &str) -> Draft {
    Draft::read(Source::new("a.ron", text), &Data::new(Reprise::files())).unwrap()
}

fn sign(text: &str) -> Vec<DialogueLine> {
    vec![DialogueLine {
        speaker: String::new(),
        text: text.to_owned(),
    }]
}

/// The level as a recording would give it back.
fn recorded(level: &Level) -> Level {
    let source = Source::new("", to_ron(level, 2).unwrap());
    Level::read(source.root().unwrap(), None).unwrap()
}

/// The text that is saved after `change` is made to a level.
fn saved(text: &str, change: impl FnOnce(&mut Draft)) -> String {
    let mut draft = draft_of(text);
    change(&mut draft);
    String::from_utf8(draft.check().unwrap().bytes).unwrap()
}

#[test]
fn a_comment_before_a_comma_stays_beside_its_row() {
    let text = "(map: [\n    \"..\" /* roof, flat */,\n    \"P.\" // floor\n    ,\n])";
    let paint = |draft: &mut Draft| draft.paint(Vec2::new(1, 1), Brush::Symbol('#'));
    assert_eq!(
        saved(text, paint),
        "(map: [\n    \"..\", /* roof, flat */\n    \"P#\", // floor\n])"
    );
}

#[test]
fn a_change_of_tuning_leaves_the_other_values_and_the_comments() {
    let text = r#"(map: ["P"], tuning: (
    drag: 0x09, // icy
    jump_speed: 900,
    dashes: 2, // two
))"#;
    let retune = |draft: &mut Draft| {
        for (field, typed) in [("jump_speed", "1280"), ("dashes", "3"), ("safe_ticks", "1")] {
            draft.set_level_property(field, typed).unwrap();
        }
    };
    let expected = r#"(map: ["P"], tuning: (
    drag: 0x09, // icy
    dashes: 3, // two
    safe_ticks: 1,
))"#;
    assert_eq!(saved(text, retune), expected);
}

const TWO_SIGNS: &str = r#"(
    map: ["P.F"],
    entities: [
        (prefab: "sign", at: (1, 0), components: (Speaks: (lines: "gap"))),
        (prefab: "sign", at: (2, 0)),
    ],
    dialogue: {
        "gap": "Mind it", // short
        "spare": [("Cass", "Unused")],
    },
)"#;

#[test]
fn words_go_into_a_recording_and_change_no_hash() {
    let mut draft = draft_of(TWO_SIGNS);
    let before = draft.check().unwrap().level;
    let words = sign("Mind the \"gap\" \\ é");
    draft.set_lines(FIRST_LISTED, words.clone()).unwrap();
    draft.set_lines(EntityRef::Listed(1), sign("Mine")).unwrap();
    let after = draft.check().unwrap();
    assert_eq!(
        level_hash::<Reprise>(&after.level),
        level_hash::<Reprise>(&before)
    );

    let kept = recorded(&after.level).words.get();
    assert!(kept[&Name::new("gap")] == words);
    assert_eq!(
        Vec::from_iter(kept.keys().map(Name::as_str)),
        ["gap", "hint.run"]
    );
    let text = String::from_utf8(after.bytes).unwrap();
    assert!(
        text.contains("// short") && text.contains("Unused"),
        "{text}"
    );
}

#[test]
fn a_copied_sign_gets_words_of_its_own_which_go_when_it_does() {
    let add_copy = |draft: &mut Draft| {
        draft.paste(&draft.copy_entity(FIRST_LISTED), Vec2::ZERO);
        draft
            .set_lines(EntityRef::Listed(2), sign("Other"))
            .unwrap()
    };
    let text = saved(TWO_SIGNS, |draft| {
        assert_eq!(add_copy(draft), EntityRef::Listed(2))
    });
    assert!(
        text.contains("\"Mind it\"") && text.contains("\"words_1\": [\"Other\"]"),
        "{text}"
    );
    let undone = saved(TWO_SIGNS, |draft| {
        let copy = add_copy(draft);
        draft.remove(copy);
    });
    assert_eq!(undone, TWO_SIGNS);
}

#[test]
fn components_are_added_and_removed_in_either_format_and_in_a_recording() {
    for text in [r#"(map: ["Pw"])"#, r#"{"map": ["Pw"]}"#] {
        let mut draft = draft_of(text);
        let walker = draft
            .add_component(EntityRef::OnMap(Vec2::new(1, 0)), "Health")
            .unwrap();
        draft.remove_component(walker, "Sleeper").unwrap();
        let refusal = draft.remove_component(walker, "Body").unwrap_err();
        assert_eq!(refusal.message(), "`Walker` needs `Body`");
        assert!(!draft.addable_components(walker).contains(&"Path"));

        let checked = draft.check().unwrap();
        assert!(recorded(&checked.level) == checked.level);
        let reopened = draft_of(str::from_utf8(&checked.bytes).unwrap());
        let (_, prefab, _) = reopened.entity(FIRST_LISTED).unwrap();
        assert!(prefab.has::<Health>() && !prefab.has::<Sleeper>());
    }
}

#[test]
fn a_path_takes_points_up_to_its_limit_and_gives_them_up_again() {
    let text = r#"(map: ["P."], entities: [(prefab: "lift", at: (1, 0))])"#;
    let mut draft = draft_of(text);
    let straight = draft.path_points(FIRST_LISTED);
    let points: Vec<Vec2> = (0..9).map(|x| Vec2::new(x, x % 2)).collect();
    for count in [2, 8, 3] {
        draft
            .set_path_points(FIRST_LISTED, &points[..count])
            .unwrap();
        draft = draft_of(str::from_utf8(&draft.check().unwrap().bytes).unwrap());
        assert_eq!(draft.path_points(FIRST_LISTED), points[..count]);
    }
    assert!(draft.set_path_points(FIRST_LISTED, &points).is_err());
    draft.set_path_points(FIRST_LISTED, &straight).unwrap();
    assert!(draft.listed[0].overrides.is_none());
}

#[test]
fn the_manual_describes_every_component_and_every_number_of_the_tuning() {
    let set_by_the_rules = [
        "Dead",
        "Dazed",
        "Crumbling",
        "Dragged",
        "Echo",
        "Partner",
        "Name",
        "Parent",
    ];
    for name in Parts::NAMES {
        assert!(
            describe(name, "").is_some() || set_by_the_rules.contains(name),
            "{name}"
        );
    }
    let tuning = serde_json::json!(draft_of(r#"(map: ["P"])"#).tuning);
    for field in tuning.as_object().unwrap().keys() {
        assert!(describe("Tuning", field).is_some(), "{field}");
    }
}

#[test]
fn each_range_in_the_manual_is_the_one_that_is_read() {
    let tuning = draft_of(r#"(map: ["P"])"#).tuning;
    for row in manual::DESCRIPTIONS
        .iter()
        .filter(|row| row.group != "Level")
    {
        let starter = Source::new("", properties::starter_of(row.group));
        let base =
            (row.group != "Tuning").then(|| starter.root().unwrap().parse::<Prefab>().unwrap());
        let Some((_, most)) = row.range.split_once(" to ") else {
            continue;
        };
        let is_read = |value: i32| {
            let is_pair = row.unit.contains(" and ");
            let value = if is_pair {
                format!("({value}, {value})")
            } else {
                value.to_string()
            };
            let fields = format!("({}: {value})", row.field);
            let Some(base) = &base else {
                return Source::new("", fields)
                    .root()
                    .unwrap()
                    .parse_over(&tuning)
                    .is_ok();
            };
            let source = Source::new("", format!("({}: {fields})", row.group));
            let prefab = source.root().unwrap().parse_over(base);
            prefab.is_ok_and(|prefab| !prefab.get().copied().is_some_and(Body::is_too_fast))
        };
        let most: i32 = most.parse().unwrap();
        assert!(
            is_read(most) && !is_read(most + 1),
            "{}.{}",
            row.group,
            row.field
        );
    }
}
