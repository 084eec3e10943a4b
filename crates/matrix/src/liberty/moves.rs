//! The moves of the liberty game.

use goseki_go::Colour;

use super::eye::{last_moves, worth};
use super::{LibertyGame, Places, State, each};

/// The owner of an eye of at most this many points may fill it, to join the stones round it.
const CONNECTION: usize = 2;

/// What a move comes to.
#[derive(Clone, Copy, Debug)]
pub struct After {
    pub state: State,
    pub captures: bool,
    /// Whether the mover has won the game.
    pub wins: bool,
}

impl LibertyGame {
    /// A side's legal moves, by the number of their place.
    pub fn moves(&self, state: State, side: Colour) -> impl Iterator<Item = (usize, After)> {
        let eyes = [side, !side].map(|owner| self.parts(Places::MAX, state.eyes[owner]));
        let places =
            each(state.open).chain(eyes.into_iter().flatten().flat_map(|it| each(it).next()));
        places.filter_map(move |place| Some((place, self.play(&state, side, place)?)))
    }

    pub fn play(&self, state: &State, side: Colour, place: usize) -> Option<After> {
        let (mut next, bit) = (*state, 1 << place);
        let filled = if state.open & bit != 0 {
            self.fill_liberty(&mut next, side, place)
        } else if state.eyes[side] & bit != 0 {
            self.connect(&mut next, side, place)?
        } else {
            self.attack_eye(&mut next, !side, place)?
        };
        let (near, before) = (self.grown(filled), next);
        let mut after = After { state: next, captures: false, wins: false };
        for chain in self.parts(near, before.stones[!side]) {
            if !self.breathes(&before, !side, chain) {
                self.capture(&mut after, side, chain | filled & state.eyes[!side]);
            }
        }
        let own = self.flood(near, before.stones[side]) | bit;
        let is_in_eye = state.eyes[!side] & bit != 0;
        (after.captures || is_in_eye || self.breathes(&before, side, own)).then_some(())?;
        after.wins = after.wins || self.lives(&after.state, side, self.leading);
        Some(after)
    }

    fn breathes(&self, state: &State, owner: Colour, chain: Places) -> bool {
        chain & self.walled[owner] != 0 || self.grown(chain) & state.liberties() != 0
    }

    fn fill_liberty(&self, state: &mut State, side: Colour, place: usize) -> Places {
        let bit = 1 << place;
        state.left[place] -= 1;
        if state.left[place] == 0 {
            state.open &= !bit;
        }
        // On one of several equal liberties, it matters who played only if that joins something.
        let joined = self.beside[place] & self.start.stones[side];
        if self.sizes[place] == 1
            || joined.count_ones() + u32::from(self.walled[side] & bit != 0) > 1
        {
            state.stones[side] |= bit;
        }
        bit
    }

    fn connect(&self, state: &mut State, owner: Colour, place: usize) -> Option<Places> {
        let eye = self.flood(1 << place, state.eyes[owner]);
        let round = self.parts(self.grown(eye), state.stones[owner]).count();
        (self.size(eye) <= CONNECTION && (round > 1 || eye & self.walled[owner] != 0))
            .then_some(())?;
        state.eyes[owner] &= !eye;
        state.stones[owner] |= eye;
        state.left[place] = 0;
        Some(eye)
    }

    fn attack_eye(&self, state: &mut State, owner: Colour, place: usize) -> Option<Places> {
        let eye = self.flood(1 << place, state.eyes[owner]);
        let mut without = *state;
        without.eyes[owner] &= !eye;
        let mut round = self.parts(self.grown(eye), state.stones[owner]);
        let is_last = round.any(|chain| !self.breathes(&without, owner, chain));
        (is_last || usize::from(state.left[place]) > last_moves(self.size(eye))).then_some(())?;
        state.left[place] -= 1;
        if state.left[place] == 0 {
            state.eyes = without.eyes;
        }
        Some(eye)
    }

    /// `space` is what the capture leaves.
    fn capture(&self, after: &mut After, captor: Colour, space: Places) {
        let state = &mut after.state;
        after.captures = true;
        state.stones[!captor] &= !space;
        let is_at_wall = space & self.walled[captor] != 0;
        if (is_at_wall && space & self.major != 0) || !self.is_one_eye(space) {
            after.wins = true;
        } else {
            state.eyes[captor] |= space;
            each(space).for_each(|place| state.left[place] = 0);
            state.left[space.trailing_zeros() as usize] = worth(self.size(space)) as u8;
        }
    }
}
