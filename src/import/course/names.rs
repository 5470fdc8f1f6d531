//! What an animation's name stands for.

use reprise_engine::value::{Name, Vec2};
use reprise_engine::wording::nearest;

/// A prefab, and how many cells the stock picture covers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Meaning {
    pub prefab: Name,
    pub cells: Vec2,
}

const fn one(prefab: &str) -> Meaning {
    sized(prefab, 1, 1)
}

const fn sized(prefab: &str, columns: i32, rows: i32) -> Meaning {
    Meaning {
        prefab: Name::new(prefab),
        cells: Vec2::new(columns, rows),
    }
}

pub(super) const POLE: Meaning = one("pole");
pub(super) const FLAG: Meaning = one("flag");
pub(super) const UNKNOWN_TILE: Meaning = one("block");
pub(super) const UNKNOWN_DECORATION: Meaning = sized("bush", 2, 1);

/// The names of the course's own assets.
const STOCK: [(&str, Meaning); 14] = [
    ("ground", one("ground")),
    ("block", one("block")),
    ("brick", one("brick")),
    ("question", one("prize")),
    ("question2", one("used_prize")),
    ("pipetall", sized("pipe", 2, 4)),
    ("pipesmall", sized("pipe", 2, 2)),
    ("pole", POLE),
    ("poletop", one("pole_top")),
    ("flag", FLAG),
    ("cloudbig", sized("big_cloud", 4, 2)),
    ("cloudsmall", sized("cloud", 2, 1)),
    ("bush", sized("bush", 2, 1)),
    ("bushbig", sized("big_bush", 4, 2)),
];

const LARGE: &str = "big large tall long";

/// The first row wins of which the name has a word from each list.
const GUESSES: [(&[&str], Meaning); 23] = [
    (&["pole flag", "top"], one("pole_top")),
    (&["pole goal finish exit"], POLE),
    (&["flag"], FLAG),
    (
        &[
            "question qblock mystery prize",
            "2 hit used empty inactive off dead",
        ],
        one("used_prize"),
    ),
    (&["question qblock mystery prize"], one("prize")),
    (&["brick"], one("brick")),
    (&["pipe tube", "left right"], one("pipe")),
    (&["pipe tube", LARGE], sized("pipe", 2, 4)),
    (&["pipe tube"], sized("pipe", 2, 2)),
    (&["cloud", LARGE], sized("big_cloud", 4, 2)),
    (&["cloud"], sized("cloud", 2, 1)),
    (&["hill mountain"], sized("hill", 5, 3)),
    (&["bush shrub", LARGE], sized("big_bush", 4, 2)),
    (&["bush shrub"], sized("bush", 2, 1)),
    (&["tree"], sized("tree", 3, 3)),
    (&["flower plant"], one("flower")),
    (&["castle house tower"], sized("speaker", 3, 3)),
    (&["coin"], one("coin")),
    (&["spike lava"], one("spikes")),
    (&["ladder"], one("ladder")),
    (&["spring"], one("spring")),
    (&["block stone stair"], one("block")),
    (&["ground floor grass dirt"], one("ground")),
];

/// Also tells whether that is sure.
pub(super) fn meaning(name: &str) -> Option<(Meaning, bool)> {
    let name = name.to_lowercase().replace(['_', '-'], "");
    let stock = STOCK
        .iter()
        .find(|(stock, _)| *stock == name)
        .map(|&(_, meaning)| (meaning, true));
    let fits = |lists: &[&str]| {
        lists
            .iter()
            .all(|words| words.split(' ').any(|word| name.contains(word)))
    };
    stock.or_else(|| {
        GUESSES
            .iter()
            .find(|(lists, _)| fits(lists))
            .map(|&(_, it)| (it, it.prefab.as_str() == name))
    })
}

/// The end of a warning about a name that may be a typo.
pub(super) fn suggestion(name: &str) -> String {
    nearest(name, STOCK.map(|(stock, _)| stock))
        .map(|stock| format!("; did you mean `{stock}`?"))
        .unwrap_or_default()
}
