//! ggrs, which predicts the other player's input and says when to roll back.
//!
//! ggrs trusts its packets: a bad one can make it panic, or allocate any length. So it gets none
//! from the network. Only inputs and acknowledgements travel, and its messages are made from
//! those, once they have been checked.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};

use super::messages::PackedInputs;
use super::{GUEST, HOST};
use crate::codec;
use crate::sim::PlayerInput;

pub(crate) const MAX_INPUT_DELAY: u8 = 8;
/// Beyond this many ticks of prediction, a side waits for the other.
const MAX_PREDICTION_TICKS: usize = 12;
/// How far past the present tick inputs are taken. The queues of ggrs hold 128.
const MAX_LEAD_FRAMES: u64 = 64;
const MAX_PACKED_FRAMES: u64 = 128;
/// ggrs packs an input as two bytes of length, and then its fields at their full width.
const PACKED_INPUT_BYTES: u64 = 2 + size_of::<PlayerInput>() as u64;
/// The session has timeouts of its own.
const NEVER: Duration = Duration::from_secs(1 << 30);

/// What the round has to do.
pub(super) enum Request {
    /// Go back to the state of this tick.
    Load(u32),
    Step([PlayerInput; 2]),
}

pub(super) struct Rollback {
    session: P2PSession<Config>,
    mailbox: Mailbox,
    player: usize,
    delay_ticks: u8,
    delay_changed_at: u32,
}

struct Config;

impl ggrs::Config for Config {
    type Input = PlayerInput;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The round keeps the states, since it needs them for longer.
    type State = ();
    type Address = ();
}

impl Rollback {
    pub fn new(player: usize) -> Self {
        let mailbox = Mailbox(Arc::new(Mutex::new(Mail {
            incoming: Vec::new(),
            outgoing: PackedInputs {
                first_frame: 0,
                bytes: Vec::new(),
                ack_frame: -1,
            },
        })));
        let start = || {
            SessionBuilder::<Config>::new()
                .with_max_prediction_window(MAX_PREDICTION_TICKS)
                .with_disconnect_timeout(NEVER)
                .with_disconnect_notify_delay(NEVER)
                .add_player(PlayerType::Local, player)?
                .add_player(PlayerType::Remote(()), 1 - player)?
                .start_p2p_session(mailbox.clone())
        };
        let mut session = start().expect("two players are valid");
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Self {
            session,
            mailbox,
            player,
            delay_ticks: 0,
            delay_changed_at: 0,
        }
    }

    /// The ticks that have been played, with those that rest on a prediction.
    pub fn tick(&self) -> u32 {
        self.session.current_frame() as u32
    }

    pub fn outgoing(&self) -> PackedInputs {
        self.mailbox.lock().outgoing.clone()
    }

    /// Takes the other side's inputs, unless no honest side could have sent them.
    pub fn receive(&mut self, inputs: PackedInputs) {
        let mut mail = self.mailbox.lock();
        mail.incoming.push(Body::InputAck(inputs.ack_frame));
        let frames = unpacked_bytes(&inputs.bytes).map(|bytes| bytes / PACKED_INPUT_BYTES);
        if let Some(frames @ 1..=MAX_PACKED_FRAMES) = frames
            && (0..=mail.outgoing.ack_frame + 1).contains(&inputs.first_frame)
            && inputs.first_frame as u64 + frames <= u64::from(self.tick()) + MAX_LEAD_FRAMES
        {
            mail.incoming.push(Body::Input {
                connections: vec![(false, -1); 2],
                wants_to_disconnect: false,
                first_frame: inputs.first_frame,
                ack_frame: inputs.ack_frame,
                bytes: inputs.bytes,
            });
        }
        drop(mail);
        self.session.poll_remote_clients();
    }

    /// Adds this side's input. Returns what to do, and up to which tick all is then confirmed.
    ///
    /// If too much is predicted already, the tick stays the same.
    pub fn advance(&mut self, input: PlayerInput, delay_ticks: u8) -> (Vec<Request>, u32) {
        self.approach_delay(delay_ticks.min(MAX_INPUT_DELAY));
        let added = self.session.add_local_input(self.player, input);
        let advanced = added.and_then(|()| self.session.advance_frame());
        let mut requests = Vec::new();
        for request in advanced.expect("the session is running, and has its one local input") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    requests.push(Request::Load(frame as u32));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    requests.push(Request::Step([inputs[HOST].0, inputs[GUEST].0]));
                }
            }
        }
        let confirmed_tick = (self.session.confirmed_frame() + 1) as u32;
        (requests, confirmed_tick.min(self.tick()))
    }

    /// ggrs would send other inputs than it plays, if a change came before the last had settled.
    fn approach_delay(&mut self, wanted_ticks: u8) {
        if wanted_ticks == self.delay_ticks || self.tick() < self.delay_changed_at + 2 {
            return;
        }
        if wanted_ticks > self.delay_ticks {
            self.delay_ticks += 1;
        } else {
            self.delay_ticks -= 1;
        }
        self.delay_changed_at = self.tick();
        self.session
            .set_input_delay(self.player, self.delay_ticks.into())
            .expect("the player is local");
    }
}

/// The length that run-length coded bytes unpack to, or `None` if they are not valid.
///
/// Each run starts with a LEB128 number. An odd one stands for a quarter as many like bytes. An
/// even one is followed by half as many bytes, as they are.
fn unpacked_bytes(mut packed: &[u8]) -> Option<u64> {
    let mut total = 0;
    while !packed.is_empty() {
        // No honest run needs a longer number.
        let last = packed.iter().take(2).position(|&byte| byte < 0x80)?;
        let (digits, rest) = packed.split_at(last + 1);
        let add_digit = |number, digit: &u8| number << 7 | usize::from(digit & 0x7f);
        let number = digits.iter().rev().fold(0, add_digit);
        if number % 2 == 1 {
            total += number / 4;
            packed = rest;
        } else {
            total += number / 2;
            packed = rest.get(number / 2..)?;
        }
    }
    Some(total as u64)
}

/// The first kinds of `ggrs::Message`, whose own fields are private. They convert through serde.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each player: whether they have gone, and their last frame.
        connections: Vec<(bool, i32)>,
        wants_to_disconnect: bool,
        first_frame: i32,
        ack_frame: i32,
        bytes: Vec<u8>,
    },
    InputAck(i32),
}

/// What ggrs takes for its socket.
#[derive(Clone)]
struct Mailbox(Arc<Mutex<Mail>>);

struct Mail {
    incoming: Vec<Body>,
    outgoing: PackedInputs,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<()> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        let mail = &mut *self.lock();
        match codec::decode_packet::<(u16, Body)>(&codec::encode_piece(message)) {
            // The link has done the greeting already.
            Some((_, Body::SyncRequest(number))) => mail.incoming.push(Body::SyncReply(number)),
            Some((_, Body::InputAck(frame))) => mail.outgoing.ack_frame = frame,
            Some((
                _,
                Body::Input {
                    first_frame, bytes, ..
                },
            )) => {
                mail.outgoing.first_frame = first_frame;
                mail.outgoing.bytes = bytes;
            }
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        const SENDER_ID: u16 = 1;
        let convert = |body| codec::decode_packet(&codec::encode_piece(&(SENDER_ID, body)));
        let messages = std::mem::take(&mut self.lock().incoming).into_iter();
        let messages = messages.filter_map(convert);
        messages.map(|message| ((), message)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Frame;
    use crate::sim::crew::Work;
    use crate::value::{Random, Vec2};

    fn random_input(random: &mut Random) -> PlayerInput {
        let tilt = Vec2::new(random.range(-1..=1), 0);
        Frame::EMPTY.with_stick(Work::Aim, tilt).inputs()[0]
    }

    fn tamper(inputs: &mut PackedInputs, random: &mut Random) {
        let index = random.range(0..=inputs.bytes.len() as i32) as usize;
        match random.range(0..=6) {
            0 => inputs.first_frame = random.word() as i32,
            1 => inputs.first_frame += random.range(-3..=3),
            2 => inputs.ack_frame = random.word() as i32,
            3 => inputs.bytes.truncate(index),
            4 => inputs.bytes.insert(index, random.word() as u8),
            5 => inputs.bytes = inputs.bytes.repeat(index),
            // This claims a run of an exabyte.
            _ => inputs.bytes.extend([0xff; 8].into_iter().chain([0x7f])),
        }
    }

    #[test]
    fn tampered_inputs_never_upset_ggrs() {
        let mut total_ticks = 0;
        for seed in 0..300 {
            let mut random = Random::new(seed);
            let mut victim = Rollback::new(HOST);
            let mut liar = Rollback::new(GUEST);
            // A round stops within this many ticks, unless its inputs are acknowledged.
            for _ in 0..100 {
                liar.advance(random_input(&mut random), 0);
                let mut inputs = liar.outgoing();
                if random.chance(30) {
                    tamper(&mut inputs, &mut random);
                }
                victim.receive(inputs);
                let (_, confirmed_tick) = victim.advance(random_input(&mut random), 3);
                assert!(victim.tick() - confirmed_tick <= MAX_PREDICTION_TICKS as u32);
                liar.receive(victim.outgoing());
            }
            total_ticks += victim.tick();
        }
        assert!(total_ticks > 300 * 50, "the lies only stopped the matches");
    }
}
