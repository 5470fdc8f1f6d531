//! The binary encodings of states and replays, and the hash.
//!
//! This is the only module that names bincode, and its tests pin what it writes.

use bincode::config::{self, Configuration, Fixint, LittleEndian};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::MAX_FILE_BYTES;
use crate::{Error, Result};

/// States are written with little-endian integers at their full width.
const STATE_CONFIG: Configuration<LittleEndian, Fixint> =
    config::standard().with_fixed_int_encoding();

/// A million entities with a dozen components each stay well inside this limit.
const MAX_STATE_BYTES: usize = 1 << 30;

/// The bytes that a state is saved and hashed as.
pub(crate) fn encode_state(state: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(4096);
    bincode::serde::encode_into_std_write(state, &mut bytes, STATE_CONFIG)
        .expect("a state is plain data");
    bytes
}

pub(crate) fn decode_state<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    whole(decode_state_start(bytes)?)
}

/// Like [`decode_state`], but allows more bytes after the value, and returns those too.
pub(crate) fn decode_state_start<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    decode(bytes, STATE_CONFIG.with_limit::<MAX_STATE_BYTES>())
}

/// The bytes of a piece of a replay file: integers take as few as they need.
pub(crate) fn encode_piece(piece: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(piece, config::standard()).expect("a piece is plain data")
}

pub(crate) fn decode_piece<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let config = config::standard().with_limit::<MAX_FILE_BYTES>();
    whole(decode(bytes, config)?)
}

/// Reverses [`encode_piece`] for a packet, which may end in padding.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn decode_packet<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    const MAX_DECODED_BYTES: usize = 16 << 10;
    let (value, _) = decode(bytes, config::standard().with_limit::<MAX_DECODED_BYTES>()).ok()?;
    Some(value)
}

/// XXH3, 64 bits, seed 0.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

pub(crate) fn left_over_error() -> Error {
    Error::new("there are bytes left over")
}

/// Refuses a value that has not taken up all the bytes.
fn whole<T>((value, rest): (T, &[u8])) -> Result<T> {
    if rest.is_empty() {
        Ok(value)
    } else {
        Err(left_over_error())
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8], config: impl config::Config) -> Result<(T, &[u8])> {
    match bincode::serde::decode_from_slice(bytes, config) {
        Ok((value, used)) => Ok((value, &bytes[used..])),
        Err(bincode::error::DecodeError::OtherString(message)) => Err(Error::new(message)),
        Err(_) => Err(Error::new("the bytes do not decode")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_encodings_and_the_hash_are_pinned() {
        let value = (300_u32, -2_i32, "ab", Some(true));
        assert_eq!(
            encode_state(&value),
            b"\x2c\x01\0\0\xfe\xff\xff\xff\x02\0\0\0\0\0\0\0ab\x01\x01"
        );
        assert_eq!(encode_piece(&value), b"\xfb\x2c\x01\x03\x02ab\x01\x01");
        // The published XXH3 digest of no bytes.
        assert_eq!(hash(b""), 0x2d06_8005_38d3_94c2);
    }

    #[test]
    fn bytes_left_over_and_huge_lengths_are_refused() {
        assert!(decode_piece::<u8>(&[1, 2]).is_err());
        assert!(decode_piece::<String>(&[253, 0, 0, 0, 0, 0, 1, 0, 0]).is_err());
    }
}
