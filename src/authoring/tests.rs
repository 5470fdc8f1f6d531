use reprise_engine::files::Data;
use reprise_engine::sim::Simulation;
use reprise_engine::text::Source;

use super::*;
use crate::rules::Reprise;

fn saved(text: &str, change: impl FnOnce(&mut Draft)) -> String {
    let mut draft = Draft::read(Source::new("a.ron", text), &Data::new(Reprise::files())).unwrap();
    change(&mut draft);
    String::from_utf8(draft.prove().unwrap().bytes).unwrap()
}

#[test]
fn a_comment_before_a_comma_stays_beside_its_row() {
    let text = "(map: [\n    \"..\" /* roof, flat */,\n    \"P.\" // floor\n    ,\n])";
    assert_eq!(
        saved(text, |draft| draft
            .paint(Vec2::new(1, 1), Brush::Symbol('#'))),
        "(map: [\n    \"..\", /* roof, flat */\n    \"P#\", // floor\n])"
    );
}

#[test]
fn a_change_of_tuning_leaves_the_other_values_and_the_comments() {
    let text = "(map: [\"P\"], tuning: (\n    drag: 0x09, // icy\n    jump_speed: 900,\n    dashes: 2, // two\n))";
    let retune = |draft: &mut Draft| {
        for (field, typed) in [("jump_speed", "1280"), ("dashes", "3"), ("safe_ticks", "1")] {
            draft.set_level_property(field, typed).unwrap();
        }
    };
    assert_eq!(
        saved(text, retune),
        "(map: [\"P\"], tuning: (\n    drag: 0x09, // icy\n    dashes: 3, // two\n    safe_ticks: 1,\n))"
    );
}
