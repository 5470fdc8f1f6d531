//! Finds the prefab that a course animation's name stands for.

use reprise_engine::value::{Name, Vec2};
use reprise_engine::wording::nearest;

/// What a piece becomes: a prefab, and how many cells its picture covers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PieceKind {
    pub prefab: Name,
    pub size_cells: Vec2,
}

/// What an animation's name was matched to.
pub(super) struct Match {
    pub kind: PieceKind,
    /// Whether the name is a stock one or the prefab's own, so that this is no guess.
    pub is_exact: bool,
}

/// A piece that covers one cell.
pub(super) const fn single(prefab: &str) -> PieceKind {
    sized(prefab, 1, 1)
}

const fn sized(prefab: &str, columns: i32, rows: i32) -> PieceKind {
    PieceKind {
        prefab: Name::new(prefab),
        size_cells: Vec2::new(columns, rows),
    }
}

pub(super) const POLE: PieceKind = single("pole");
pub(super) const FLAG: PieceKind = single("flag");
pub(super) const UNKNOWN_TILE: PieceKind = single("block");
pub(super) const UNKNOWN_DECORATION: PieceKind = sized("bush", 2, 1);

/// The names of the course's own assets.
const STOCK: [(&str, PieceKind); 14] = [
    ("ground", single("ground")),
    ("block", single("block")),
    ("brick", single("brick")),
    ("question", single("prize")),
    ("question2", single("used_prize")),
    ("pipetall", sized("pipe", 2, 4)),
    ("pipesmall", sized("pipe", 2, 2)),
    ("pole", POLE),
    ("poletop", single("pole_top")),
    ("flag", FLAG),
    ("cloudbig", sized("big_cloud", 4, 2)),
    ("cloudsmall", sized("cloud", 2, 1)),
    ("bush", sized("bush", 2, 1)),
    ("bushbig", sized("big_bush", 4, 2)),
];

/// The words that mark a large variant.
const LARGE: &str = "big large tall long";

/// Patterns for other names, in order of priority. A name matches a pattern if it contains a word
/// from each of the pattern's lists.
const GUESSES: [(&[&str], PieceKind); 23] = [
    (&["pole flag", "top"], single("pole_top")),
    (&["pole goal finish exit"], POLE),
    (&["flag"], FLAG),
    (
        &[
            "question qblock mystery prize",
            "2 hit used empty inactive off dead",
        ],
        single("used_prize"),
    ),
    (&["question qblock mystery prize"], single("prize")),
    (&["brick"], single("brick")),
    (&["pipe tube", "left right"], single("pipe")),
    (&["pipe tube", LARGE], sized("pipe", 2, 4)),
    (&["pipe tube"], sized("pipe", 2, 2)),
    (&["cloud", LARGE], sized("big_cloud", 4, 2)),
    (&["cloud"], sized("cloud", 2, 1)),
    (&["hill mountain"], sized("hill", 5, 3)),
    (&["bush shrub", LARGE], sized("big_bush", 4, 2)),
    (&["bush shrub"], sized("bush", 2, 1)),
    (&["tree"], sized("tree", 3, 3)),
    (&["flower plant"], single("flower")),
    (&["castle house tower"], sized("speaker", 3, 3)),
    (&["coin"], single("coin")),
    (&["spike lava"], single("spikes")),
    (&["ladder"], single("ladder")),
    (&["spring"], single("spring")),
    (&["block stone stair"], single("block")),
    (&["ground floor grass dirt"], single("ground")),
];

pub(super) fn look_up(animation: &str) -> Option<Match> {
    let name = animation.to_lowercase().replace(['_', '-'], "");
    for (stock_name, kind) in STOCK {
        if stock_name == name {
            return Some(Match {
                kind,
                is_exact: true,
            });
        }
    }
    let contains_any = |words: &str| words.split(' ').any(|word| name.contains(word));
    for (word_lists, kind) in GUESSES {
        if word_lists.iter().all(|words| contains_any(words)) {
            let is_exact = kind.prefab.as_str() == name;
            return Some(Match { kind, is_exact });
        }
    }
    None
}

/// The stock name that `animation` may be a typo of.
pub(super) fn nearest_stock_name(animation: &str) -> Option<&'static str> {
    nearest(animation, STOCK.map(|(name, _)| name))
}
