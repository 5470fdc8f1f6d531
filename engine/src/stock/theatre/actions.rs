//! The actions of the theatre and of its piano roll.

crate::actions! {
    /// The actions of watching a replay.
    pub enum Theatre in "theatre" {
        Pause, StepBack, StepForward, SkipBack, SkipForward, Slower, Faster, Reverse,
        ToStart, ToEnd, PreviousMark, NextMark, TakeOver, ShowGhosts, ShowPath, PianoRoll,
        Help, Click, ScrollUp, ScrollDown, Leave,
    }
    optional: [
        Pause, StepBack, StepForward, SkipBack, SkipForward, Slower, Faster, Reverse,
        ToStart, ToEnd, PreviousMark, NextMark, TakeOver, ShowGhosts, ShowPath, PianoRoll,
        Help, Click, ScrollUp, ScrollDown,
    ];
}

crate::actions! {
    /// The actions of the piano roll.
    pub enum Roll in "theatre" {
        SelectUp, SelectDown, Insert, Duplicate, Delete, Copy, Paste, Undo, Redo, Save, Aim,
        Column1, Column2, Column3, Column4, Column5, Column6, Column7, Column8,
    }
    optional: [
        SelectUp, SelectDown, Insert, Duplicate, Delete, Copy, Paste, Undo, Redo, Save, Aim,
        Column1, Column2, Column3, Column4, Column5, Column6, Column7, Column8,
    ];
}

crate::actions! {
    /// The actions of studying a run. Each opens a dialog, or starts the solver.
    pub enum Study in "theatre" { ChooseGhosts, GoTo, Marker, Branches, Improve }
    optional: [ChooseGhosts, GoTo, Marker, Branches, Improve];
}

pub(in crate::stock) const STUDY_BINDINGS: &str = r#"(theatre: {
    ChooseGhosts: ["G"],
    GoTo: ["Ctrl+G"],
    Marker: ["M"],
    Branches: ["Ctrl+B"],
    Improve: ["Ctrl+I"],
})"#;

impl Theatre {
    /// Whether the action repeats while it is held.
    pub(super) fn repeats(self) -> bool {
        use Theatre::*;
        matches!(
            self,
            StepBack
                | StepForward
                | SkipBack
                | SkipForward
                | Slower
                | Faster
                | PreviousMark
                | NextMark
        )
    }
}

impl Roll {
    /// Whether the action repeats while it is held.
    pub(super) fn repeats(self) -> bool {
        use Roll::*;
        matches!(
            self,
            SelectUp | SelectDown | Insert | Duplicate | Delete | Paste | Undo | Redo
        )
    }

    /// Which column a `ColumnN` action toggles, counted from 0.
    pub(super) fn column(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Column1 as usize)
    }
}
