//! Tests that saving a draft keeps the comments of its file.

use reprise_engine::files::Data;
use reprise_engine::sim::Simulation;
use reprise_engine::text::Source;

use super::*;
use crate::rules::Reprise;

/// The text that is saved after `change` is made to a level.
fn saved(text: &str, change: impl FnOnce(&mut Draft)) -> String {
    let mut draft = Draft::read(Source::new("a.ron", text), &Data::new(Reprise::files())).unwrap();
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
