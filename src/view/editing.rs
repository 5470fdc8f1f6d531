//! The level editor's actions, which are here because the view lists all of the game's controls.

reprise_engine::actions! {
    /// The actions of the level editor.
    pub(crate) enum Edit in "editor" {
        Paint, Rectangle, Fill, Erase, Pick, Select, Use, RubOut, NextBrush, PreviousBrush,
        Left, Right, Up, Down, Pan, ZoomIn, ZoomOut, ShowAll,
        SelectAll, Copy, Cut, Paste, Delete, Undo, Redo, Save,
        Play, PlayFromStart, Solve, Panel, Help, Leave,
    }
    opposites: [(Left, Right), (Up, Down)];
    optional: [
        Paint, Rectangle, Fill, Erase, Pick, Select, Use, RubOut, NextBrush, PreviousBrush,
        Left, Right, Up, Down, Pan, ZoomIn, ZoomOut, ShowAll,
        SelectAll, Copy, Cut, Paste, Delete, Undo, Redo, Save,
        Play, PlayFromStart, Solve, Panel, Help,
    ];
}
