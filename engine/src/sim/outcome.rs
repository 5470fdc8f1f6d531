//! Whether a run has ended, and how.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In a state's bytes, each is its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Unfinished = 0,
    Finished = 1,
    Lost = 2,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unfinished => "unfinished",
            Self::Finished => "finished",
            Self::Lost => "lost",
        }
    }
}

/// Release 0.1 had a bool here, which is the same byte.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Lost => serializer.serialize_u8(Self::Lost as u8),
            _ => serializer.serialize_bool(*self == Self::Finished),
        }
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Bool(bool),
            Number(u8),
        }

        let written = if deserializer.is_human_readable() {
            Written::deserialize(deserializer)?
        } else {
            Written::Number(u8::deserialize(deserializer)?)
        };
        match written {
            Written::Bool(false) | Written::Number(0) => Ok(Self::Unfinished),
            Written::Bool(true) | Written::Number(1) => Ok(Self::Finished),
            Written::Number(2) => Ok(Self::Lost),
            Written::Number(_) => Err(D::Error::custom("the run has no known outcome")),
        }
    }
}
