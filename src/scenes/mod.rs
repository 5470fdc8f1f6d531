//! Reprise's own scenes. Play, pause, watch and controls are the engine's.

mod title;

pub(crate) use title::Title;
