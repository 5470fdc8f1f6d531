//! One level, played by both sides.
//!
//! A state is *predicted* while it rests on a guess at the other player's input, *confirmed* once
//! both inputs are known, and *agreed* once the other side is known to have it too.

use std::collections::VecDeque;

use super::messages::{Check, Report};
use super::pace::Pace;
use super::rollback::{MAX_INPUT_DELAY, Request, Rollback};
use crate::codec;
use crate::replay::{LevelRef, MAX_TICKS};
use crate::sim::{Frame, Run, Setup, Simulation, State, TICKS_PER_SECOND};

/// A side waits if it is this far past the agreed state. ggrs keeps only 128 inputs to send.
const MAX_UNAGREED_TICKS: u32 = 100;

pub struct Round<S: Simulation> {
    pub number: u32,
    pub level: LevelRef,
    pub setup: Setup<S>,
    /// How many ticks the last update played again.
    pub rolled_back_ticks: u32,
    /// How long the round has been waiting for the other side's input.
    pub stalled_ticks: u32,
    /// How long it is until play begins. It runs once both sides have the level.
    pub countdown_ticks: u32,
    run: Run<S>,
    rollback: Rollback,
    pace: Pace,
    /// The states from `first_tick` to the present, and the digests of those that are confirmed.
    states: VecDeque<State<S>>,
    digests: VecDeque<u64>,
    first_tick: u32,
    /// The confirmed tick before the last update.
    seen_tick: u32,
    agreed_tick: Option<u32>,
    last_tick: Option<u32>,
    /// A check from the other side, of a tick that is not yet confirmed here.
    early_check: Option<Check>,
    has_peer: bool,
    is_peer_done: bool,
    has_desync: bool,
}

impl<S: Simulation> Round<S> {
    pub(crate) const COUNTDOWN_TICKS: u32 = 2 * TICKS_PER_SECOND;

    pub(super) fn new(number: u32, level: LevelRef, setup: Setup<S>, player: usize) -> Self {
        let run = Run::new(&setup);
        Self {
            number,
            level,
            setup,
            rolled_back_ticks: 0,
            stalled_ticks: 0,
            countdown_ticks: 0,
            rollback: Rollback::new(player),
            pace: Pace::default(),
            states: VecDeque::from([run.state().clone()]),
            digests: VecDeque::from([run.state().hash()]),
            first_tick: 0,
            seen_tick: 0,
            agreed_tick: None,
            last_tick: run.state().is_over().then_some(0),
            early_check: None,
            has_peer: false,
            is_peer_done: false,
            has_desync: false,
            run,
        }
    }

    /// The run as it is predicted. It has events only for a tick that is played for the first time.
    pub fn run(&self) -> &Run<S> {
        &self.run
    }

    /// The ticks that have been played. Unlike the run's, they go on past a predicted finish.
    pub fn tick(&self) -> u32 {
        self.rollback.tick()
    }

    pub fn confirmed(&self) -> &State<S> {
        &self.states[self.digests.len() - 1]
    }

    /// The states that the last update has confirmed.
    pub fn newly_confirmed(&self) -> impl Iterator<Item = &State<S>> {
        let seen = (self.seen_tick - self.first_tick) as usize;
        self.states.range(seen + 1..self.digests.len())
    }

    /// The confirmed states from one that is agreed. After a desync, they include its first tick.
    pub(super) fn recently_confirmed(&self) -> impl Iterator<Item = &State<S>> {
        self.states.range(..self.digests.len())
    }

    pub(super) fn agreed_tick(&self) -> Option<u32> {
        self.agreed_tick
    }

    /// Whether the other side has the level too.
    pub fn has_peer(&self) -> bool {
        self.has_peer
    }

    /// Whether both sides have got to the last tick, with the same states.
    pub fn is_done(&self) -> bool {
        self.last_tick.is_some() && self.agreed_tick == self.last_tick
    }

    /// Whether the round is done, and the other side needs no more news of it.
    pub(super) fn is_settled(&self) -> bool {
        self.is_done() && self.is_peer_done
    }

    pub(super) fn has_desync(&self) -> bool {
        self.has_desync
    }

    /// Ends the round past every input that has been sent, so neither side has confirmed more.
    pub(super) fn stop(&mut self) {
        match self.tick() {
            0 => self.end_at(0),
            tick => self.end_at(tick + 1 + u32::from(MAX_INPUT_DELAY)),
        }
    }

    pub(super) fn end_at(&mut self, tick: u32) {
        let tick = tick.max(self.confirmed().tick());
        self.last_tick = Some(self.last_tick.map_or(tick, |last| last.min(tick)));
    }

    pub(super) fn report(&self) -> Report {
        Report {
            round: self.number,
            tick: self.tick(),
            lead_ticks: self.pace.lead_ticks,
            inputs: self.rollback.outgoing(),
            check: Check {
                tick: self.confirmed().tick(),
                digest: self.digests[self.digests.len() - 1],
            },
            last_tick: self.last_tick,
            is_done: self.is_done(),
        }
    }

    /// Forgets the last update's news, and the states that are no longer needed.
    pub(super) fn begin_update(&mut self) {
        self.run.clear_events();
        self.rolled_back_ticks = 0;
        self.seen_tick = self.confirmed().tick();
        while Some(self.first_tick) < self.agreed_tick {
            self.states.pop_front();
            self.digests.pop_front();
            self.first_tick += 1;
        }
    }

    pub(super) fn receive(&mut self, mut report: Report) {
        self.has_peer = true;
        self.is_peer_done = report.is_done;
        if let Some(tick) = report.last_tick {
            self.end_at(tick);
        }
        self.compare(report.check);
        self.pace
            .observe(self.tick(), report.tick, report.lead_ticks);
        // One who has a state has the inputs that led to it, whatever they claim.
        let agreed_frame = self.agreed_tick.unwrap_or(0) as i32 - 1;
        report.inputs.ack_frame = report.inputs.ack_frame.max(agreed_frame);
        self.rollback.receive(report.inputs);
    }

    /// Plays a tick if one is due, after any rollback that new inputs call for.
    pub(super) fn advance(&mut self, own: Frame<S::Action>, delay_ticks: u8) {
        if !self.has_peer || self.has_desync || self.last_tick == Some(self.confirmed().tick()) {
            return;
        }
        if self.countdown_ticks > 0 {
            self.countdown_ticks -= 1;
            return;
        }
        if self.pace.must_wait() {
            return;
        }
        let tick = self.tick();
        if tick < self.first_tick + MAX_UNAGREED_TICKS {
            let (requests, confirmed_tick) = self.rollback.advance(own.inputs()[0], delay_ticks);
            for request in requests {
                self.serve(request, tick);
            }
            self.confirm_until(confirmed_tick);
        }
        if self.tick() == tick {
            self.run.clear_events();
            self.stalled_ticks += 1;
        } else {
            self.stalled_ticks = 0;
        }
    }

    fn serve(&mut self, request: Request, present_tick: u32) {
        match request {
            Request::Load(tick) => {
                let index = (tick - self.first_tick) as usize;
                self.states.truncate(index + 1);
                self.run.restore(&self.states[index]);
                self.rolled_back_ticks = present_tick - tick;
            }
            Request::Step(inputs) => {
                let frame = Frame::from_unchecked(&inputs);
                self.run.step(frame.only(self.run.rules().actions()));
                self.states.push_back(self.run.state().clone());
            }
        }
    }

    fn confirm_until(&mut self, tick: u32) {
        while self.confirmed().tick() < tick.min(self.last_tick.unwrap_or(tick)) {
            let index = self.digests.len();
            let hashes = [self.digests[index - 1], self.states[index].hash()];
            let digest = codec::hash(hashes.map(u64::to_le_bytes).as_flattened());
            self.digests.push_back(digest);
            if self.confirmed().is_over() || self.confirmed().tick() == MAX_TICKS {
                self.end_at(self.confirmed().tick());
            }
        }
        if let Some(check) = self.early_check.take() {
            self.compare(check);
        }
    }

    fn compare(&mut self, check: Check) {
        let Some(index) = check.tick.checked_sub(self.first_tick) else {
            return;
        };
        match self.digests.get(index as usize) {
            // The oldest is kept, or a side that lags would never reach one.
            None => self.early_check = self.early_check.or(Some(check)),
            Some(&digest) if digest == check.digest => {
                self.agreed_tick = self.agreed_tick.max(Some(check.tick));
            }
            Some(_) => self.has_desync = true,
        }
    }
}
