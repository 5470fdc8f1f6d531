use proptest::prelude::*;

use super::*;

fn saved(text: &str, change: impl FnOnce(&mut Bindings)) -> Result<String> {
    let old = read(text).map_or(defaults(), |(bindings, _)| bindings);
    let mut new = old.clone();
    change(&mut new);
    let bytes = rewritten(Source::new("mine.ron", text), &defaults(), &old, &new)?;
    Ok(String::from_utf8(bytes).unwrap())
}

fn bind(action: Move, inputs: &[&str]) -> impl FnOnce(&mut Bindings) {
    move |bindings| {
        *bindings.of_mut(bindings.controls.id(action)) =
            inputs.iter().map(|it| it.parse().unwrap()).collect()
    }
}

const MINE: &str = "// Mine!\r\n(\r\n\tPLAY :{ // thumbs\r\n\t\tjump:  [ \"spacebar\" , /* spare */ \"k\" ],\r\n\
    \t\tshoot: \"l\" // trigger finger\r\n\t}\r\n)";

#[test]
fn only_the_entry_concerned_changes() {
    let after = |action, inputs| saved(MINE, bind(action, inputs)).unwrap();
    assert_eq!(
        after(Move::Jump, &["Space", "J"]),
        MINE.replace("\"k\"", "\"J\"")
    );
    assert_eq!(
        after(Move::Jump, &["Space", "K", "J"]),
        MINE.replace("\"k\"", "\"k\", \"J\"")
    );
    assert_eq!(
        after(Move::Jump, &["K"]),
        MINE.replace("\"spacebar\" , ", "")
    );
    assert_eq!(
        after(Move::Shoot, &["L", "J"]),
        MINE.replace("\"l\"", "[\"l\", \"J\"]")
    );
    let added = "\"l\", // trigger finger\r\n\t\tLeft: [\"Q\"],\r\n";
    assert_eq!(
        after(Move::Left, &["Q"]),
        MINE.replace("\"l\" // trigger finger\r\n", added)
    );
}

#[test]
fn a_new_file_holds_only_the_change() {
    let text = saved("// to do", |bindings| {
        bind(Move::Jump, &["K"])(bindings);
        bindings
            .options
            .turbo
            .insert(bindings.controls.id(Move::Shoot), 8);
    });
    let expected = "(\n    play: {\n        Jump: [\"K\"],\n    },\n    options: (\n        turbo: {Shoot: 8},\n    ),\n)\n";
    assert!(
        text.as_ref()
            .is_ok_and(|text| text.starts_with("// to do\n") && text.ends_with(expected)),
        "{text:?}"
    );
}

#[test]
fn a_broken_file_is_never_rewritten() {
    assert!(saved("(play: { Jump: \"Spcae\" })", bind(Move::Shoot, &["K"])).is_err());
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn what_is_saved_reads_back_with_every_comment(
        start in prop::sample::select(&[MINE, "", "(options: (toggle: Jump, turbo: {}))", "{\"play\": {\"Jump\": []}}"][..]),
        changes in prop::collection::vec((0..3_usize, 0..8_usize, 0..4_u8), 1..8),
    ) {
        let mut text = start.to_owned();
        for (which, subset, option) in changes {
            let mut wanted = read(&text).unwrap().0;
            let action = wanted.controls.id([Move::Jump, Move::Shoot, Move::Left][which]);
            let keys = (0..3).filter(|bit| subset >> bit & 1 == 1).map(|bit| format!("F{}", which * 3 + bit + 1));
            *wanted.of_mut(action) = keys.map(|key| key.parse().unwrap()).collect();
            let options = &mut wanted.options;
            match option {
                0 if !options.toggle.remove(&action) => drop(options.toggle.insert(action)),
                1 if options.turbo.remove(&action).is_none() => drop(options.turbo.insert(action, 9)),
                2 => (options.speed, options.opposite) = (10 + subset as u8, Opposite::Cancel),
                _ => {}
            }
            text = saved(&text, |bindings| *bindings = wanted.clone()).unwrap();

            prop_assert_eq!(read(&text).unwrap().0, wanted, "{}", text);
            for comment in ["// Mine!", "// thumbs", "/* spare */", "// trigger finger"] {
                prop_assert_eq!(text.contains(comment), start.contains(comment));
            }
        }
    }
}
