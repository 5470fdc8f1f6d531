//! A match: round after round with one other player, until one of them goes.

use super::messages::{Farewell, Message, Status};
use super::transfer::Transfer;
use super::{HOST, Link, Offer, Round, TIMEOUT_TICKS, read_setup};
use crate::replay::{Inputs, LevelRef};
use crate::sim::{Frame, Setup, Simulation, TICKS_PER_SECOND};
use crate::{Error, codec};

/// How long a side that is going waits for the other to hear of it.
const FAREWELL_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// How long it then goes on sending, since the last packet may always be lost.
const LINGER_TICKS: u32 = 10;
/// The weight of each new round trip in the ping.
const PING_SMOOTHING: f64 = 0.05;

/// Why a match is over.
#[derive(Clone, Debug)]
pub enum End {
    Left,
    PeerLeft,
    /// The two sides have different states.
    Desync,
    Failed(Error),
}

pub struct Session<S: Simulation> {
    /// How many ticks this side's input waits before it is played. It leaves less to predict.
    pub input_delay: u8,
    link: Link,
    /// The inputs of this side, if they are not live.
    script: Option<Inputs<S::Action>>,
    pub(super) round: Option<Round<S>>,
    /// The host's next round.
    offer: Option<Offer<S>>,
    transfer: Transfer,
    clock: u32,
    peer_clock: Option<u32>,
    is_peer_tool: bool,
    has_peer_farewell: bool,
    silent_ticks: u32,
    /// How long the match has been waiting on the other side.
    idle_ticks: u32,
    round_trip_ticks: Option<f64>,
    ending: Option<Ending>,
}

struct Ending {
    end: End,
    farewell: Farewell,
    ticks_left: u32,
}

impl<S: Simulation> Session<S> {
    pub fn new(link: Link) -> Self {
        Self {
            input_delay: 0,
            link,
            script: None,
            round: None,
            offer: None,
            transfer: Transfer::default(),
            clock: 0,
            peer_clock: None,
            is_peer_tool: false,
            has_peer_farewell: false,
            silent_ticks: 0,
            idle_ticks: 0,
            round_trip_ticks: None,
            ending: None,
        }
    }

    /// Plays one player of `inputs` for one round, and leaves when either ends.
    pub fn set_script(&mut self, inputs: &Inputs<S::Action>, player: usize) {
        self.script = Some(inputs.of_player(player));
    }

    /// 0 for the host, and 1 for the guest.
    pub fn player(&self) -> usize {
        self.link.player()
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    pub fn round(&self) -> Option<&Round<S>> {
        self.round.as_ref()
    }

    /// Whether either side's inputs come from a file.
    pub(crate) fn has_tool(&self) -> bool {
        self.script.is_some() || self.is_peer_tool
    }

    /// How much of the next level the guest has, while that is on its way.
    pub(crate) fn download_percent(&self) -> Option<usize> {
        self.transfer.download_percent()
    }

    /// The network's round trip. A packet waits half a tick at each end, which is left out.
    pub fn ping_ms(&self) -> Option<u32> {
        let ticks = self.round_trip_ticks? - 1.0;
        Some((ticks * 1000.0 / f64::from(TICKS_PER_SECOND)).round() as u32)
    }

    /// Why the match is over, once nothing more has to be sent.
    pub fn end(&self) -> Option<&End> {
        let ending = self.ending.as_ref()?;
        (ending.ticks_left == 0).then_some(&ending.end)
    }

    /// Has the host go on to a level, as soon as there is a guest and the present round has ended.
    pub fn offer(&mut self, offer: Offer<S>) {
        self.offer = Some(offer);
        if let Some(round) = &mut self.round {
            round.stop();
        }
    }

    /// Begins to leave. Go on updating until there is an [`end`](Self::end).
    pub fn leave(&mut self) {
        self.begin_ending(End::Left, Farewell::Left);
    }

    /// Ends the match because this computer cannot keep up with the level.
    pub(crate) fn give_up(&mut self) {
        let error = Error::new("this level is too slow to play over a network");
        self.begin_ending(End::Failed(error.unusable()), Farewell::BadSetup);
    }

    /// Runs one tick, with this side's live input as the first player of `own`.
    pub fn update(&mut self, own: Frame<S::Action>) {
        if let Some(round) = &mut self.round {
            round.begin_update();
        }
        if self.end().is_some() {
            return;
        }
        let payloads = match self.link.update() {
            Ok(payloads) => payloads,
            Err(error) => return self.fail(error),
        };
        self.begin_next_round();
        let agreed_tick = self.round.as_ref().and_then(Round::agreed_tick);
        self.clock += 1;
        if self.is_connected() {
            self.silent_ticks += 1;
            self.idle_ticks += 1;
        }
        self.receive(&payloads);
        self.play(own);
        if let Some(round) = &self.round
            && !self.transfer.is_downloading()
            && (round.is_settled() || round.agreed_tick() != agreed_tick)
        {
            self.idle_ticks = 0;
        }
        self.send_status();
        self.check_timeouts();
    }

    fn receive(&mut self, payloads: &[Vec<u8>]) {
        let mut newest: Option<Status> = None;
        for payload in payloads {
            match codec::decode_packet(payload) {
                Some(Message::Status(status)) if Some(status.clock) > self.peer_clock => {
                    self.peer_clock = Some(status.clock);
                    newest = Some(status);
                }
                Some(Message::Piece {
                    round,
                    index,
                    bytes,
                }) => self.transfer.receive_piece(round, index, &bytes),
                _ => {}
            }
        }
        if let Some(status) = newest {
            self.receive_status(status);
        }
    }

    fn receive_status(&mut self, status: Status) {
        self.silent_ticks = 0;
        self.is_peer_tool |= status.is_tool;
        if let Some(echo) = status.echo {
            let latest = f64::from(self.clock.saturating_sub(echo));
            let average = self.round_trip_ticks.get_or_insert(latest);
            *average += (latest - *average) * PING_SMOOTHING;
        }
        if let Some((number, length)) = status.offer {
            self.receive_offer(number, length as usize);
        }
        if let Some(round) = &mut self.round {
            for piece in self.transfer.pieces(round.number, &status.wanted_pieces) {
                self.link.send(&codec::encode_piece(&piece));
            }
            if let Some(report) = status.report.filter(|it| it.round == round.number) {
                round.receive(report);
            }
        }
        if let Some(farewell) = status.farewell {
            self.has_peer_farewell = true;
            let end = match farewell {
                Farewell::Left => End::PeerLeft,
                Farewell::Desync => End::Desync,
                Farewell::BadSetup => End::Failed(
                    Error::new("the other player's game cannot play this level").unusable(),
                ),
            };
            self.begin_ending(end, farewell);
        }
    }

    fn receive_offer(&mut self, number: u32, length: usize) {
        let is_next = match &self.round {
            Some(round) => round.is_done() && number > round.number,
            None => true,
        };
        let is_busy = self.transfer.is_downloading() || self.ending.is_some();
        if self.player() == HOST || !is_next || is_busy {
            return;
        }
        if let Err(error) = self.transfer.start_download(number, length) {
            self.refuse_setup(&error);
        }
    }

    fn refuse_setup(&mut self, cause: &Error) {
        let message = format!("the host's level cannot be played: {}", cause.message());
        let end = End::Failed(Error::new(message).unusable());
        self.begin_ending(end, Farewell::BadSetup);
    }

    fn begin_next_round(&mut self) {
        if self.ending.is_some() || !self.is_connected() {
            return;
        }
        if let Some((number, bytes)) = self.transfer.finish_download() {
            match read_setup(&bytes) {
                Ok((level, setup)) => self.begin_round(number, level, setup),
                Err(error) => self.refuse_setup(&error),
            }
        }
        if self.player() == HOST
            && self.round.as_ref().is_none_or(Round::is_settled)
            && let Some(offer) = self.offer.take()
        {
            let number = self.round.as_ref().map_or(0, |round| round.number + 1);
            self.transfer.start_upload(offer.bytes);
            self.begin_round(number, offer.level, offer.setup);
        }
    }

    fn begin_round(&mut self, number: u32, level: LevelRef, setup: Setup<S>) {
        let mut round = Round::new(number, level, setup, self.player());
        match &self.script {
            Some(script) => round.end_at(script.ticks()),
            None => round.countdown_ticks = Round::<S>::COUNTDOWN_TICKS,
        }
        self.round = Some(round);
        self.idle_ticks = 0;
    }

    fn play(&mut self, live: Frame<S::Action>) {
        let is_broken_off = self.is_broken_off();
        let Some(round) = self.round.as_mut().filter(|_| !is_broken_off) else {
            return;
        };
        match &self.script {
            Some(script) => {
                let frame = script.frames_after(round.tick()).next();
                round.advance(frame.unwrap_or_default(), 0);
            }
            None => round.advance(live, self.input_delay),
        }
        if round.has_desync() {
            self.begin_ending(End::Desync, Farewell::Desync);
        } else if round.is_done() && self.script.is_some() {
            self.leave();
        }
    }

    /// Whether the round is not to be played to an end that both agree on.
    fn is_broken_off(&self) -> bool {
        let ending = self.ending.as_ref();
        ending.is_some_and(|ending| ending.farewell != Farewell::Left)
    }

    fn send_status(&mut self) {
        let unsent = self.round.as_ref().filter(|round| !round.has_peer());
        let unsent = unsent.filter(|_| self.player() == HOST);
        let echo = self.peer_clock;
        let status = Status {
            clock: self.clock,
            echo: echo.map(|clock| clock.saturating_add(self.silent_ticks)),
            is_tool: self.script.is_some(),
            offer: unsent.map(|round| (round.number, self.transfer.upload_bytes() as u32)),
            wanted_pieces: self.transfer.next_wanted(),
            report: self.round.as_ref().map(Round::report),
            farewell: self.ending.as_ref().map(|ending| ending.farewell),
        };
        self.link
            .send(&codec::encode_piece(&Message::Status(status)));
    }

    fn check_timeouts(&mut self) {
        let is_playing = |round: &Round<S>| round.has_peer() && !round.is_settled();
        let is_playing = self.round.as_ref().is_some_and(is_playing) && !self.is_broken_off();
        if let Some(ending) = &mut self.ending {
            ending.ticks_left = ending.ticks_left.saturating_sub(1);
            if self.has_peer_farewell && !is_playing {
                ending.ticks_left = ending.ticks_left.min(LINGER_TICKS);
            }
            return;
        }
        let transfer_ticks = self.transfer.allowed_ticks(is_playing);
        if self.silent_ticks > TIMEOUT_TICKS {
            self.fail(Error::new("the connection to the other player is lost"));
        } else if self.idle_ticks > TIMEOUT_TICKS + Round::<S>::COUNTDOWN_TICKS + transfer_ticks {
            self.fail(Error::new("the other player's game has stopped playing"));
        }
    }

    /// The first reason stands, unless the last ticks bring a desync.
    fn begin_ending(&mut self, end: End, farewell: Farewell) {
        if self.ending.is_some() && (self.is_broken_off() || farewell != Farewell::Desync) {
            return;
        }
        if let Some(round) = &mut self.round {
            round.stop();
            round.countdown_ticks = 0;
        }
        let ticks_left = if self.is_connected() {
            FAREWELL_TICKS
        } else {
            0
        };
        self.ending = Some(Ending {
            end,
            farewell,
            ticks_left,
        });
    }

    /// Ends at once, as nobody is there to tell.
    fn fail(&mut self, error: Error) {
        self.ending = Some(Ending {
            end: End::Failed(error.unusable()),
            farewell: Farewell::Left,
            ticks_left: 0,
        });
    }
}
