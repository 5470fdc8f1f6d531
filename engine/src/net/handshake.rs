//! Turning the code into a key, with SPAKE2.
//!
//! The guest sends a [`Hello`], and the host an [`Answer`]. Neither lets anyone test codes on their
//! own computer, so each guess costs a `Hello`. The guest's first signed packet then lets it in.

use std::collections::VecDeque;
use std::net::SocketAddr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::signing::Key;
use super::{Code, GUEST, HOST, TIMEOUT_TICKS};
use crate::sim::TICKS_PER_SECOND;
use crate::{Error, Result, codec};

/// No signed packet starts so.
const MAGIC: &[u8] = b"reprise";
/// A `Hello` is padded to this, which is more than any answer, so a host amplifies no attack.
const HELLO_BYTES: usize = 256;
const HELLO_INTERVAL_TICKS: u32 = 6;
/// Within this time, the host takes only so many guesses from one computer, and from all.
const GUESS_WINDOW_TICKS: u32 = 3 * TICKS_PER_SECOND;
const MAX_GUESSES_FROM_ONE: usize = 3;
const MAX_GUESSES: usize = 12;

// Later versions have to keep `Hello`, `Answer` and the first `Verdict`, to say that they differ.

#[derive(Serialize, Deserialize)]
struct Hello {
    version: String,
    share: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    /// The hash of the guest's share, which one who has not seen the `Hello` cannot give.
    to: u64,
    verdict: Verdict,
}

#[derive(Clone, Serialize, Deserialize)]
enum Verdict {
    OtherVersion(String),
    Full,
    TooManyGuesses,
    /// `proof` is an empty packet, signed with the key that the two shares give.
    Welcome {
        share: Vec<u8>,
        proof: Vec<u8>,
    },
}

/// There is no key yet. The CRC keeps a damaged packet from passing for a wrong code.
fn to_packet(value: &impl Serialize, min_bytes: usize) -> Vec<u8> {
    let mut packet = [MAGIC, &codec::encode_piece(value)].concat();
    packet.resize(packet.len().max(min_bytes), 0);
    packet.extend(crc32fast::hash(&packet).to_le_bytes());
    packet
}

fn from_packet<T: DeserializeOwned>(packet: &[u8]) -> Option<T> {
    let (checked, crc) = packet.split_last_chunk()?;
    let content = checked.strip_prefix(MAGIC)?;
    if crc32fast::hash(checked).to_le_bytes() != *crc {
        return None;
    }
    codec::decode_packet(content)
}

fn start_exchange(code: &Code, player: usize) -> (Spake2<Ed25519Group>, Vec<u8>) {
    let password = Password::new(code.as_bytes());
    let [guest, host] = [Identity::new(b"guest"), Identity::new(b"host")];
    match player {
        GUEST => Spake2::start_a(&password, &guest, &host),
        _ => Spake2::start_b(&password, &guest, &host),
    }
}

/// The host's side.
pub(super) struct Listener {
    code: Code,
    version: String,
    /// Those of the last few seconds, oldest first.
    guesses: VecDeque<Guess>,
    clock: u32,
}

/// A `Hello` that has been welcomed. The host learns only later whether its code was right.
struct Guess {
    from: SocketAddr,
    share: Vec<u8>,
    welcome: Verdict,
    key: Option<Key>,
    made_at: u32,
}

impl Listener {
    pub fn new(code: Code, version: String) -> Self {
        Self {
            code,
            version,
            guesses: VecDeque::new(),
            clock: 0,
        }
    }

    pub fn tick(&mut self) {
        self.clock += 1;
        let is_recent = |guess: &Guess| self.clock - guess.made_at < GUESS_WINDOW_TICKS;
        self.guesses.retain(is_recent);
    }

    /// The key that a packet is signed with, if it proves that a guess was right.
    pub fn admit(&mut self, packet: &[u8], from: SocketAddr) -> Option<Key> {
        let mut guesses = self.guesses.iter_mut().filter(|guess| guess.from == from);
        guesses.find_map(|guess| guess.key.take_if(|key| key.open(GUEST, packet).is_some()))
    }

    /// The packet to send back, if this one is a `Hello`.
    pub fn answer(&mut self, packet: &[u8], from: SocketAddr, is_full: bool) -> Option<Vec<u8>> {
        let hello: Hello = from_packet(packet).filter(|_| packet.len() >= HELLO_BYTES)?;
        let to = codec::hash(&hello.share);
        let verdict = if hello.version != self.version {
            Verdict::OtherVersion(self.version.clone())
        } else if is_full {
            Verdict::Full
        } else {
            self.take_guess(hello.share, from)
        };
        let answer = to_packet(&Answer { to, verdict }, 0);
        (answer.len() <= packet.len()).then_some(answer)
    }

    fn take_guess(&mut self, guest_share: Vec<u8>, from: SocketAddr) -> Verdict {
        // A guest repeats its `Hello` until it is in.
        let is_repeat = |guess: &&Guess| guess.from == from && guess.share == guest_share;
        if let Some(guess) = self.guesses.iter().find(is_repeat) {
            return guess.welcome.clone();
        }
        let from_there = self.guesses.iter().filter(|it| it.from.ip() == from.ip());
        if from_there.count() >= MAX_GUESSES_FROM_ONE || self.guesses.len() >= MAX_GUESSES {
            return Verdict::TooManyGuesses;
        }

        let (exchange, share) = start_exchange(&self.code, HOST);
        // A share that is not valid gives no key, but has cost as much, and so counts too.
        let key = exchange.finish(&guest_share).ok().map(Key);
        let proof = key.as_ref().map_or(Vec::new(), |key| key.sign(HOST, &[]));
        let welcome = Verdict::Welcome { share, proof };
        self.guesses.push_back(Guess {
            from,
            share: guest_share,
            welcome: welcome.clone(),
            key,
            made_at: self.clock,
        });
        welcome
    }
}

/// The guest's side.
pub(super) struct Caller {
    pub host: SocketAddr,
    /// Whether the system has said that the port is closed. The host may be about to open it.
    pub was_refused: bool,
    was_put_off: bool,
    hello: Hello,
    /// The first welcome uses this up.
    exchange: Option<Spake2<Ed25519Group>>,
    clock: u32,
}

impl Caller {
    pub fn new(host: SocketAddr, code: &Code, version: String) -> Self {
        let (exchange, share) = start_exchange(code, GUEST);
        Self {
            host,
            was_refused: false,
            was_put_off: false,
            hello: Hello { version, share },
            exchange: Some(exchange),
            clock: 0,
        }
    }

    /// Returns a `Hello` if one is due, and fails once the time is up.
    pub fn tick(&mut self) -> Result<Option<Vec<u8>>> {
        if self.clock >= TIMEOUT_TICKS {
            return Err(self.timeout_error());
        }
        let is_due = self.clock.is_multiple_of(HELLO_INTERVAL_TICKS);
        self.clock += 1;
        Ok(is_due.then(|| to_packet(&self.hello, HELLO_BYTES)))
    }

    /// Returns the key if this is the host's welcome, and fails if it is a refusal.
    pub fn receive(&mut self, packet: &[u8]) -> Result<Option<Key>> {
        let answer = from_packet::<Answer>(packet);
        let Some(answer) = answer.filter(|it| it.to == codec::hash(&self.hello.share)) else {
            return Ok(None);
        };
        match answer.verdict {
            Verdict::OtherVersion(theirs) => {
                let ours = &self.hello.version;
                let message =
                    format!("the host has another version: {theirs}, and you have {ours}");
                Err(Error::new(message).help("both need the same release of the same game"))
            }
            Verdict::Full => Err(Error::new("the match is full").help("two are playing already")),
            Verdict::TooManyGuesses => {
                self.was_put_off = true;
                Ok(None)
            }
            Verdict::Welcome { share, proof } => {
                let Some(exchange) = self.exchange.take() else {
                    return Ok(None);
                };
                match exchange.finish(&share).map(Key) {
                    Ok(key) if key.open(HOST, &proof).is_some() => Ok(Some(key)),
                    _ => Err(Error::new("the code is wrong").help("the host's screen shows it")),
                }
            }
        }
    }

    fn timeout_error(&self) -> Error {
        let host = self.host;
        if self.was_put_off && self.exchange.is_some() {
            Error::new("the host has had too many tries").help("try again in a few seconds")
        } else if self.was_refused {
            Error::new(format_args!(
                "nobody is hosting at {host}: the port is closed"
            ))
            .help("check the port, and that the host is still waiting")
        } else {
            let port = host.port();
            Error::new(format_args!("there is no answer from {host}")).help(format_args!(
                "check the address, and that the host's router and firewall let UDP port {port} in"
            ))
        }
    }
}
