//! Making a tick's frame: sharing the devices among the players, and reading the sticks.

use super::Mapper;
use crate::input::action_set::ActionSet;
use crate::input::binding::{Control, Press};
use crate::input::pad::Pad;
use crate::input::seats::Seats;
use crate::input::{ActionId, Binding, PadId, Role, StickOptions};
use crate::sim::{Action, Frame, Simulation, State, is_analog};
use crate::value::Vec2;

/// With the pointer this far from the player, in world pixels, a stick is tilted all the way.
const MOUSE_REACH_PIXELS: f64 = 48.0;

impl Mapper {
    /// Says how many are playing. It is cut to what the game allows.
    ///
    /// One player has every device. With more, a pad that has just worked the menus is the first
    /// player's, and others join as they are used in play. They stay until the number changes.
    pub fn set_players(&mut self, players: usize) {
        let players = players.clamp(1, self.bindings.controls.max_players());
        if players != self.seats.players {
            let is_connected = |&id: &_| self.pads.iter().any(|pad| pad.id == id);
            self.seats = Seats::new(players, self.last_pad.filter(is_connected));
        }
    }

    /// This tick's frame, with every player's input.
    ///
    /// `pointer` is where the pointer is in the world, and counts only while its action is held.
    /// For the mouse to tilt a stick, use [`frame_for`](Self::frame_for).
    pub fn frame<A: Action>(&self, pointer: Vec2) -> Frame<A> {
        self.frame_from(pointer, &|_| None)
    }

    /// Like [`frame`](Self::frame), and a stick that has the mouse points from its player in
    /// `state` to `pointer`.
    pub fn frame_for<S: Simulation>(&self, state: &State<S>, pointer: Vec2) -> Frame<S::Action> {
        self.frame_from(pointer, &|player| S::position_of(state, player))
    }

    pub(crate) fn frame_from<A: Action>(
        &self,
        pointer: Vec2,
        position_of: &dyn Fn(usize) -> Option<Vec2>,
    ) -> Frame<A> {
        let mut frame = Frame::EMPTY;
        for player in 0..self.seats.players {
            let mut input = Frame::EMPTY;
            for &action in A::ALL {
                let id = self.bindings.controls.for_player(self.id(action), player);
                if is_analog(action) {
                    let tilt = match position_of(player) {
                        Some(position) if id.is_in(self.follows_mouse) => {
                            self.mouse_tilt(id, pointer - position)
                        }
                        _ => self.tilt(id),
                    };
                    input = input.with_stick(action, tilt);
                } else if id.is_in(self.held) {
                    input = input.with(action);
                }
            }
            if input.pointer().is_some() {
                input = input.pointing(pointer);
            }
            frame = frame.with_player(player, input);
        }
        frame
    }

    /// A player whose pad has joined since the last tick, or with `false` has been unplugged.
    pub(crate) fn seat_change(&self) -> Option<(usize, bool)> {
        self.report.seat_change
    }

    /// The actions that a press holds: those that everyone has, and one player's.
    pub(super) fn actions_of(&self, press: Press, pad: Option<PadId>) -> ActionSet {
        let controls = &self.bindings.controls;
        let fired = self.bindings.fired_by(press, self.context);
        let is_fired_for = |&player: &usize| {
            !(fired & controls.actions_where(|action| action.player == Some(player))).is_empty()
        };
        let player = match pad {
            Some(pad) => self.seats.player_of(pad),
            None => (0..self.seats.players).rfind(is_fired_for),
        };
        fired
            & controls.actions_where(|action| {
                // A pad's axis tilts a stick by degrees, and must not also press it all the way.
                let is_by_degrees = action.role != Role::Button && press.control.is_analog();
                !is_by_degrees && (action.player.is_none() || action.player == player)
            })
    }

    /// Whether a later player, who is playing, has this input of the keyboard or the mouse.
    pub(super) fn is_taken_from(&self, player: usize, input: Binding) -> bool {
        let controls = &self.bindings.controls;
        let later = player + 1..self.seats.players;
        let has_input = |action| {
            let owner = controls.info(action).player;
            owner.is_some_and(|owner| later.contains(&owner))
                && self.bindings.has_overlapping_input(action, input)
        };
        !input.is_on_pad() && controls.ids().any(has_input)
    }

    /// The pads that are in use by a player, or with `None` by anyone.
    pub(super) fn pads_of(&self, player: Option<usize>) -> impl Iterator<Item = &Pad> {
        let is_theirs =
            move |pad: &&Pad| player.is_none() || self.seats.player_of(pad.id) == player;
        self.pads
            .iter()
            .filter(|pad| pad.is_active)
            .filter(is_theirs)
    }

    /// Holds each stick that is tilted, and notes whether the mouse has taken it over.
    pub(super) fn update_sticks(&mut self) {
        self.held_by_buttons = self.held;
        for &stick in self.bindings.options.sticks.keys() {
            let is_active = self
                .bindings
                .controls
                .info(stick)
                .is_active_in(self.context);
            let is_tilted = self.tilt(stick) != Vec2::ZERO;
            if is_tilted {
                self.held.insert(stick);
            }
            if is_tilted || !self.has_focus {
                self.follows_mouse.remove(stick);
            } else if is_active && self.next_report.pointer_moved {
                self.follows_mouse.insert(stick);
            }
        }
    }

    /// How far keys and buttons tilt a stick, or else how far its player's pads do.
    fn tilt(&self, stick: ActionId) -> Vec2 {
        let info = self.bindings.controls.info(stick);
        let pressed = self.travel(stick, &|direction| {
            f64::from(direction.is_in(self.held_by_buttons))
        });
        if pressed != [0.0; 2] {
            StickOptions::default().shape(pressed)
        } else if self.has_focus && info.is_active_in(self.context) {
            self.pad_tilt(stick, info.player)
        } else {
            Vec2::ZERO
        }
    }

    /// How far the pads of a player, or with `None` of anyone, tilt a stick.
    pub(crate) fn pad_tilt(&self, stick: ActionId, player: Option<usize>) -> Vec2 {
        let tilts = self.pads_of(player).map(|pad| {
            let travel = self.travel_by_inputs(stick, &|input| pad.travel(input.control));
            self.bindings.options.sticks[&stick].shape(travel)
        });
        tilts
            .max_by_key(|tilt| tilt.x.abs() + tilt.y.abs())
            .unwrap_or_default()
    }

    /// `offset` is from the player to the pointer.
    fn mouse_tilt(&self, stick: ActionId, offset: Vec2) -> Vec2 {
        let player = self.bindings.controls.info(stick).player.unwrap_or(0);
        let travel = self.travel_by_inputs(stick, &|input| match input.control {
            Control::Pointer {
                is_vertical,
                positive,
            } if !self.is_taken_from(player, input) => {
                let pixels = f64::from(if is_vertical { offset.y } else { offset.x });
                (if positive { pixels } else { -pixels }) / MOUSE_REACH_PIXELS
            }
            _ => 0.0,
        });
        self.bindings.options.sticks[&stick]
            .for_mouse()
            .shape(travel)
    }

    /// Like [`travel`](Self::travel), with each direction as far as the furthest of its inputs.
    fn travel_by_inputs(&self, stick: ActionId, travel_of: &dyn Fn(Binding) -> f64) -> [f64; 2] {
        self.travel(stick, &|direction| {
            let inputs = self.bindings.inputs(direction).iter();
            inputs.map(|&input| travel_of(input)).fold(0.0, f64::max)
        })
    }

    /// How far a stick goes right and down, given how far each of its directions does.
    fn travel(&self, stick: ActionId, travel_of: &dyn Fn(ActionId) -> f64) -> [f64; 2] {
        let info = self.bindings.controls.info(stick);
        if info.role == Role::Trigger {
            return [travel_of(stick), 0.0];
        }
        let mut directions = info.directions();
        let [left, right, up, down] =
            std::array::from_fn(|_| directions.next().map_or(0.0, travel_of));
        [right - left, down - up]
    }
}
