//! What the theatre's and the piano roll's inputs do, in words.

use super::{Roll, Study, Theatre};
use crate::input::Mapper;
use crate::sim::Action;
use crate::stock::Sharing;
use crate::ui::Help;

const WATCHING_NOTES: &[&str] = &[
    "Click or drag the timeline. Click a thing in the picture to see its components.",
    "With a ghost, the graph shows how far behind it (red) or ahead (green) the run is.",
];
const ROLL_NOTES: &[&str] = &[
    "Drag over cells to paint them, and over the numbers to select rows.",
    "Row N is what is held from tick N to the next.",
];

/// Collects the rows of the help.
struct Rows<'a> {
    input: &'a Mapper,
    rows: Vec<(String, String)>,
}

impl Rows<'_> {
    fn one(&mut self, action: impl Action, words: &str) {
        if let Some(prompt) = self.input.prompt_if_known(action) {
            self.rows.push((prompt, words.to_owned()));
        }
    }

    fn pair<A: Action>(&mut self, one: A, other: A, words: &str) {
        self.rows
            .push((self.input.prompt_pair(one, other), words.to_owned()));
    }

    fn with_notes(self, notes: &'static [&'static str]) -> Help {
        let rows = self.rows;
        Help { rows, notes }
    }
}

pub(super) fn for_watching(input: &Mapper) -> Help {
    use Theatre::*;
    let mut help = Rows {
        input,
        rows: Vec::new(),
    };
    help.one(Pause, "Play or pause");
    help.pair(StepBack, StepForward, "Step one tick back or on");
    help.pair(SkipBack, SkipForward, "Skip two seconds");
    help.pair(Slower, Faster, "Play slower or faster");
    help.one(Reverse, "Play backwards");
    help.pair(ToStart, ToEnd, "Go to the start or the end");
    help.one(PreviousMark, "Go to the last mark");
    help.one(NextMark, "Go to the next mark");
    help.one(Study::GoTo, "Go to a tick, time or marker");
    help.one(Study::Marker, "Name this moment");
    help.one(Study::ChooseGhosts, "Choose ghosts to compare with");
    help.one(ShowGhosts, "Hide or show the ghosts");
    help.one(ShowPath, "Show the path ahead");
    help.one(TakeOver, "Play on from here yourself");
    help.one(PianoRoll, "Edit the inputs in the piano roll");
    help.one(Sharing::Share, "Share this run");
    help.one(Leave, "Leave");
    help.with_notes(WATCHING_NOTES)
}

pub(super) fn for_roll(input: &Mapper) -> Help {
    let mut help = Rows {
        input,
        rows: Vec::new(),
    };
    help.pair(
        Theatre::StepBack,
        Theatre::StepForward,
        "Go up or down a row",
    );
    help.one(Roll::SelectUp, "Select the row above too");
    help.one(Roll::SelectDown, "Select the row below too");
    let columns = [Roll::Column1, Roll::Column8].map(|column| input.prompt(column));
    help.rows
        .push((columns.join(" to "), "Switch a column on or off".to_owned()));
    help.one(Roll::Aim, "Aim the rows at the pointer");
    help.one(Roll::Insert, "Insert empty rows");
    help.one(Roll::Duplicate, "Double the rows");
    help.one(Roll::Delete, "Delete the rows");
    help.one(Roll::Copy, "Copy the rows");
    help.one(Roll::Paste, "Insert the copied rows");
    help.one(Roll::Undo, "Undo");
    help.one(Roll::Redo, "Redo");
    help.one(Study::Improve, "Improve this stretch");
    help.one(Study::Branches, "Keep, compare, switch branches");
    help.one(Study::Marker, "Name this row with a marker");
    help.one(Study::GoTo, "Go to a tick, time or marker");
    help.one(Theatre::Pause, "Play or pause");
    help.one(Theatre::TakeOver, "Play on from here yourself");
    help.one(Roll::Save, "Save as a new replay");
    help.one(Theatre::PianoRoll, "Close the piano roll");
    help.with_notes(ROLL_NOTES)
}
