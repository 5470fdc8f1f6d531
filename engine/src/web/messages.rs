//! What the game and the page's script say to each other. `page/script/messages.d.ts` mirrors this.

use serde::{Deserialize, Serialize};

/// From the script to the game.
#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(super) enum Event {
    /// Time to tick and draw. Without a graphics card, the game rasterises the picture itself.
    Frame {
        elapsed_ms: f64,
        has_gpu: bool,
    },
    Resize {
        width: i32,
        height: i32,
    },
    /// The graphics card has lost what was uploaded to it.
    TexturesLost,
    Fullscreen {
        is_on: bool,
    },
    FullscreenRefused,
    /// The page is hidden, and may never be shown again.
    Hidden,
    /// The first frame of a replay has been shown, so there is time to verify it.
    Verify,
    /// Files have been dropped or chosen. [`Request::DroppedFile`] gets each one's bytes.
    Open {
        names: Vec<String>,
    },
    Button {
        button: Button,
    },
    Input {
        input: Input,
    },
}

/// A button of the page around the picture.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Button {
    Reopen,
    DownloadRun,
    SavePage,
    DownloadControls,
}

/// Raw input, in the browser's own terms.
#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(super) enum Input {
    KeyDown {
        code: String,
        printed: Option<char>,
    },
    KeyUp {
        code: String,
    },
    Text {
        character: char,
    },
    MouseMoved {
        x: i32,
        y: i32,
    },
    MouseButton {
        button: u8,
        is_down: bool,
    },
    Wheel {
        x: i8,
        y: i8,
    },
    PadConnected {
        pad: u32,
        name: String,
        is_standard: bool,
    },
    PadDisconnected {
        pad: u32,
    },
    /// `value` goes from 0 to 1.
    PadButton {
        pad: u32,
        is_standard: bool,
        index: u8,
        value: f64,
    },
    /// `value` goes from -1 to 1.
    PadAxis {
        pad: u32,
        is_standard: bool,
        index: u8,
        value: f64,
    },
    Focus {
        has_focus: bool,
    },
}

/// From the game to the script. Each says what bytes go with it, and what the reply is.
#[derive(Serialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(super) enum Request<'a> {
    /// With the font's file. Replies with a [`Browser`].
    Start {
        title: &'a str,
        width: i32,
        height: i32,
    },
    /// Replies with the text of the page's `<script>` with this id.
    Block {
        id: &'a str,
    },
    /// Replies with the milliseconds since 1970, and the time zone's seconds east of UTC.
    Date,
    /// Replies with the file's bytes.
    DroppedFile {
        index: usize,
    },

    /// Replies with the value, or `null`.
    StoreGet {
        key: &'a str,
    },
    /// Replies with whether the browser took it.
    StoreSet {
        key: &'a str,
        value: &'a str,
    },
    StoreRemove {
        key: &'a str,
    },
    /// Replies with every key.
    StoreKeys,
    /// With the file's bytes.
    Download {
        name: &'a str,
    },
    /// With a file's bytes, for a link under the controls.
    Offer {
        name: &'a str,
        label: &'a str,
    },

    /// With RGBA pixels.
    Texture {
        texture: usize,
        width: i32,
        height: i32,
    },
    /// With the vertices of triangles.
    Triangles {
        batches: Vec<Batch>,
    },
    /// With the RGBA pixels of the whole picture.
    Pixels,
    /// With 16-bit samples.
    Sound {
        name: &'a str,
        channels: u16,
        rate: f64,
        volume: f64,
        pan: f64,
    },
    /// With the file to loop, or with no bytes for silence.
    Tune,
    Options(&'a Options),

    Caption {
        level: &'a str,
        time: &'a str,
    },
    Controls(&'a ControlsInEffect),
    /// What the page was made for: `run` or `level`.
    Subject {
        kind: &'a str,
    },
    Verdict {
        is_ok: bool,
        text: &'a str,
        note: Option<&'a str>,
        json: &'a str,
    },
    Status {
        text: &'a str,
        is_error: bool,
    },
    /// Unlike a status, this stays.
    Warning {
        text: &'a str,
    },
    /// The game cannot start, or cannot go on.
    Failure {
        text: &'a str,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Browser {
    pub file_name: String,
    pub has_apple_keyboard: bool,
}

/// The settings that the script carries out.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Options {
    pub music_volume: u8,
    pub effects_volume: u8,
    pub max_scale: u8,
    pub fullscreen: bool,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ControlsInEffect {
    pub groups: Vec<ControlsGroup>,
    /// What each button of a standard pad does, for the labels of the on-screen ones.
    pub pad_actions: Vec<String>,
}

#[derive(PartialEq, Serialize)]
pub(super) struct ControlsGroup {
    pub name: String,
    pub actions: Vec<BoundAction>,
}

#[derive(PartialEq, Serialize)]
pub(super) struct BoundAction {
    pub name: String,
    pub keys: Vec<String>,
    pub pad: Vec<String>,
}

/// So many quads in a row, which are all cut from one texture.
#[derive(Serialize)]
pub(super) struct Batch {
    pub texture: usize,
    pub quads: usize,
}
