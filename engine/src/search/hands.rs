use crate::sim::{Action, Frame, Guide, Simulation, State};
use crate::value::{Random, Vec2};

/// A random player. Each has habits of its own, so that some bouts run far and some mash every button.
pub(super) struct RandomPlayer<A> {
    longest_hold_ticks: i32,
    mashing_percent: u8,
    favourite: Frame<A>,
    pointer: Option<Vec2>,
}

impl<A: Action> RandomPlayer<A> {
    pub fn new(random: &mut Random) -> Self {
        Self {
            longest_hold_ticks: [3, 12, 24, 40][random.index(4)],
            mashing_percent: [10, 30, 90][random.index(3)],
            favourite: Self::mash(20, random),
            pointer: None,
        }
    }

    pub fn next_hold<S: Simulation<Action = A>>(
        &mut self,
        state: &State<S>,
        guide: &dyn Guide<S>,
        random: &mut Random,
    ) -> (Frame<A>, u32) {
        let moves = guide.moves(state);
        let mut sensible = || {
            moves
                .get(random.index(moves.len()))
                .copied()
                .unwrap_or_default()
        };
        let is_liked =
            |frame: &Frame<A>| self.favourite.actions().any(|action| frame.holds(action));
        let sensible = Some(sensible()).filter(is_liked).unwrap_or_else(sensible);
        let frame = if random.chance(self.mashing_percent) {
            Self::mash(35, random)
        } else {
            sensible
        };

        // A drag starts near the player and goes on for a while. Now and then it leaps anywhere at all.
        let (player, roll) = (S::player(state).unwrap_or_default(), random.range(0..=99));
        let mut offset =
            |reach: i32| Vec2::new(random.range(-reach..=reach), random.range(-reach..=reach));
        self.pointer = match (self.pointer, roll) {
            (None, ..25) => Some(player + offset(48)),
            (None, _) | (Some(_), ..20) => None,
            (Some(_), ..22) => Some(offset(i32::MAX)),
            (Some(_), ..50) => Some(player + offset(24)),
            (Some(pointer), _) => Some(pointer + offset(40)),
        };
        let ticks = random.range(1..=self.longest_hold_ticks) as u32;
        (
            self.pointer
                .map_or(frame, |pointer| frame.pointing(pointer)),
            ticks,
        )
    }

    fn mash(percent: u8, random: &mut Random) -> Frame<A> {
        A::ALL
            .iter()
            .copied()
            .filter(|&action| random.chance(percent) && A::POINTER != Some(action))
            .collect()
    }
}
