//! Which pad belongs to which player.

use super::{PadId, PadKind};
use crate::sim::MAX_PLAYERS;

pub(super) struct Seats {
    pub players: usize,
    seats: [Seat; MAX_PLAYERS],
}

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Free,
    Taken(PadId),
    /// Its pad has been unplugged, and may come back under another id.
    Kept(PadId, PadKind),
}

impl Seats {
    /// `first` is the pad of the first player, if that has one.
    pub fn new(players: usize, first: Option<PadId>) -> Self {
        let mut seats = [Seat::Free; MAX_PLAYERS];
        seats[0] = first.map_or(Seat::Free, Seat::Taken);
        Self { players, seats }
    }

    /// While one plays alone, every pad is that player's.
    pub fn player_of(&self, pad: PadId) -> Option<usize> {
        if self.players == 1 {
            return Some(0);
        }
        self.seats.iter().position(|&seat| seat == Seat::Taken(pad))
    }

    /// Seats a pad that has no player yet, and returns its player if there was room.
    pub fn join(&mut self, pad: PadId, kind: PadKind) -> Option<usize> {
        if self.player_of(pad).is_some() {
            return None;
        }
        let rank = |player: usize| match self.seats[player] {
            Seat::Taken(_) => None,
            Seat::Kept(old_pad, old_kind) if old_kind == kind && old_pad == pad => Some(0),
            Seat::Kept(_, old_kind) if old_kind == kind => Some(1),
            Seat::Kept(..) => Some(2),
            Seat::Free if player > 0 => Some(3),
            // A first player with no pad is probably at the keyboard.
            Seat::Free => Some(4),
        };
        let ranked = (0..self.players).filter_map(|player| Some((rank(player)?, player)));
        let (_, player) = ranked.min()?;
        self.seats[player] = Seat::Taken(pad);
        Some(player)
    }

    /// Keeps an unplugged pad's seat for it. Returns its player, if that is one of several.
    pub fn leave(&mut self, pad: PadId, kind: PadKind) -> Option<usize> {
        let player = self.player_of(pad).filter(|_| self.players > 1)?;
        self.seats[player] = Seat::Kept(pad, kind);
        Some(player)
    }
}
