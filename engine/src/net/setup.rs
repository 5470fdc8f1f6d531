//! A round's setup as bytes: the length of a replay, that replay with no inputs, and any art.

use std::path::Path;
use std::sync::Arc;

use crate::files::slug;
use crate::replay::{LevelRef, Portable, ReplayFile};
use crate::sim::{Run, Setup, Simulation};
use crate::{Error, Result};

pub(super) const MAX_SETUP_BYTES: usize = 8 << 20;
/// A round keeps up to a hundred states, and plays a dozen ticks at once.
const MAX_STATE_BYTES: usize = 2 << 20;

/// A level that the host is to send.
pub struct Offer<S: Simulation> {
    pub(crate) level: LevelRef,
    pub(crate) setup: Setup<S>,
    pub bytes: Vec<u8>,
}

impl<S: Simulation> Offer<S> {
    /// Art that is too large stays behind, and the guest sees the game's usual pictures.
    pub fn new(name: LevelRef, level: Arc<S::Level>, seed: Option<u64>) -> Result<Self> {
        let setup = setup_for_two(level, seed).map_err(|error| error.in_file(&name))?;
        let replay = Portable::of_level(&LevelRef::Bundled(name.slug()), setup.clone());
        let replay = replay.to_bytes()?;
        let mut bytes = [&(replay.len() as u32).to_le_bytes(), &replay[..]].concat();
        if bytes.len() > MAX_SETUP_BYTES {
            return Err(too_large_error().in_file(name));
        }
        if let Some(art) = S::art_slot(&setup.level).and_then(|slot| slot.get_any())
            && let Ok(art) = art.to_bytes()
            && bytes.len() + art.len() <= MAX_SETUP_BYTES
        {
            bytes.extend(art);
        }
        Ok(Self {
            level: name,
            setup,
            bytes,
        })
    }
}

/// Reads what a host has sent, with the checks and limits of a file.
///
/// Only the level and the seed count. The level's name never becomes a path.
pub fn read_setup<S: Simulation>(bytes: &[u8]) -> Result<(LevelRef, Setup<S>)> {
    let split = |(length, rest): (&[u8; 4], _)| {
        <[u8]>::split_at_checked(rest, u32::from_le_bytes(*length) as usize)
    };
    let Some((replay, art)) = bytes.split_first_chunk().and_then(split) else {
        return Err(Error::new("it is cut short"));
    };
    let header = ReplayFile::<S>::from_binary(Path::new(""), replay)?
        .replay
        .header;
    let level = header.pinned.ok_or_else(|| Error::new("it is missing"))?;
    if let Some(slot) = S::art_slot(&level)
        && !art.is_empty()
    {
        slot.set(S::unpack_art(art));
    }
    let name = LevelRef::Bundled(slug(&header.level));
    Ok((name, setup_for_two(level, header.seed)?))
}

fn setup_for_two<S: Simulation>(level: Arc<S::Level>, seed: Option<u64>) -> Result<Setup<S>> {
    let mut setup = Setup::new(level);
    setup.players = Setup::<S>::check_players(2)?;
    setup.seed = seed.unwrap_or(setup.seed);
    let run = Run::new(&setup);
    if run.state().estimated_bytes() > MAX_STATE_BYTES {
        let entities = run.state().world.len();
        let limit = MAX_STATE_BYTES >> 20;
        let message = format!(
            "with {entities} entities, its state is over the {limit} MiB that rollback allows"
        );
        return Err(Error::new(message).unusable());
    }
    Ok(setup)
}

pub(super) fn too_large_error() -> Error {
    let limit = MAX_SETUP_BYTES >> 20;
    Error::new(format_args!(
        "it packs to over {limit} MiB, which is too much to send"
    ))
    .unusable()
}
