//! The user's options for assists, for speedrunning and for the network.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Persistent;

/// These have a file of their own, so that release 0.1 can still read `settings.ron`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
#[doc(hidden)]
pub struct Preferences {
    format: u32,
    /// The name that goes in each recording, unless it is empty.
    pub(crate) name: String,
    /// Those of the game's assists that are switched on.
    pub(crate) assists: BTreeSet<String>,
    /// Whether play shows the time and the gaps to other runs.
    pub timer: bool,
    pub(crate) live_delta: bool,
    /// Whether to drive a LiveSplit Server on this computer.
    pub(crate) livesplit: bool,
    pub(crate) livesplit_port: u16,
    /// The ghosts that have been switched on or off, by name.
    pub(crate) ghosts: BTreeMap<String, bool>,
    /// How many ticks the user's input waits, in a match over a network.
    pub(crate) input_delay: u8,
    /// The address that was last typed to join one.
    pub(crate) last_host: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            name: String::new(),
            assists: BTreeSet::new(),
            timer: true,
            live_delta: true,
            livesplit: false,
            livesplit_port: 16834,
            ghosts: BTreeMap::new(),
            input_delay: 2,
            last_host: String::new(),
        }
    }
}

impl Persistent for Preferences {
    const FORMAT: u32 = 1;
}
