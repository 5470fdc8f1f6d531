//! The connection to the other player. Only signed packets get past it.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use super::handshake::{Caller, Listener};
use super::signing::Key;
use super::{Code, GUEST, HOST, Socket};
use crate::Result;
use crate::sim::Simulation;

/// Raise this with any change to the packets.
const PROTOCOL: u32 = 1;
/// A longer packet is cut, and so fails its check.
const MAX_PACKET_BYTES: usize = 4096;
/// A flood holds up a tick by no more than this many packets.
const MAX_PACKETS_A_TICK: usize = 512;

/// Carries payloads that only the other side can have made. They may be lost, late or repeated.
pub struct Link {
    socket: Box<dyn Socket>,
    side: Side,
    peer: Option<(SocketAddr, Key)>,
    is_connected: bool,
}

enum Side {
    Host(Listener),
    Guest(Box<Caller>),
}

impl Link {
    pub fn host<S: Simulation>(socket: impl Socket + 'static, code: &Code) -> Self {
        let listener = Listener::new(code.clone(), version::<S>());
        Self::new(Box::new(socket), Side::Host(listener))
    }

    pub fn join<S: Simulation>(
        socket: impl Socket + 'static,
        host: SocketAddr,
        code: &Code,
    ) -> Self {
        let caller = Caller::new(host, code, version::<S>());
        Self::new(Box::new(socket), Side::Guest(Box::new(caller)))
    }

    fn new(socket: Box<dyn Socket>, side: Side) -> Self {
        Self {
            socket,
            side,
            peer: None,
            is_connected: false,
        }
    }

    pub(super) fn player(&self) -> usize {
        match self.side {
            Side::Host(_) => HOST,
            Side::Guest(_) => GUEST,
        }
    }

    /// Whether a signed packet has come from the other side.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Does nothing until there is a key.
    pub fn send(&mut self, payload: &[u8]) {
        if let Some((address, key)) = &self.peer {
            // A packet that cannot be sent is one more that is lost.
            let _ = self
                .socket
                .send(&key.sign(self.player(), payload), *address);
        }
    }

    /// Returns the payloads that have come since the last tick. Fails if a guest cannot get in.
    pub fn update(&mut self) -> Result<Vec<Vec<u8>>> {
        match &mut self.side {
            Side::Host(listener) => listener.tick(),
            Side::Guest(_) if self.is_connected => {}
            Side::Guest(caller) => {
                if let Some(hello) = caller.tick()?
                    && let Err(error) = self.socket.send(&hello, caller.host)
                {
                    self.note_error(&error);
                }
            }
        }

        let mut payloads = Vec::new();
        let mut buffer = [0; MAX_PACKET_BYTES];
        for _ in 0..MAX_PACKETS_A_TICK {
            match self.socket.receive(&mut buffer) {
                Ok((length, from)) => payloads.extend(self.receive(&buffer[..length], from)?),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => self.note_error(&error),
            }
        }
        Ok(payloads)
    }

    fn receive(&mut self, packet: &[u8], from: SocketAddr) -> Result<Option<Vec<u8>>> {
        if let (Side::Host(listener), None) = (&mut self.side, &self.peer) {
            self.peer = listener.admit(packet, from).map(|key| (from, key));
        }
        let from_peer = self.peer.as_ref().filter(|(address, _)| *address == from);
        if let Some(payload) = from_peer.and_then(|(_, key)| key.open(1 - self.player(), packet)) {
            self.is_connected = true;
            return Ok(Some(payload.to_vec()));
        }
        match &mut self.side {
            Side::Host(listener) if from_peer.is_none() => {
                if let Some(answer) = listener.answer(packet, from, self.peer.is_some()) {
                    let _ = self.socket.send(&answer, from);
                }
            }
            Side::Guest(caller) if !self.is_connected => {
                if let Some(key) = caller.receive(packet)? {
                    self.peer = Some((caller.host, key));
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn note_error(&mut self, error: &io::Error) {
        if let Side::Guest(caller) = &mut self.side {
            // Windows gives the second kind for a closed port.
            caller.was_refused |= matches!(
                error.kind(),
                ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset
            );
        }
    }
}

/// What both sides must have in common.
fn version<S: Simulation>() -> String {
    let game = Vec::from_iter([S::NAME].into_iter().chain(S::VERSION)).join(" ");
    format!("{game} (rules {}, protocol {PROTOCOL})", S::RULES)
}
