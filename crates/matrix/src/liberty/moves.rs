//! The moves of the liberty game.

use goseki_go::Colour;

use super::eye::{last_moves, worth};
use super::{LibertyGame, Places, State, each, set_of};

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
        self.moves_at(state, side, state.open)
    }

    /// The same without those that are no better than a pass, or the same as another.
    pub(super) fn useful_moves(
        &self,
        state: State,
        side: Colour,
    ) -> impl Iterator<Item = (usize, After)> {
        let mut open = state.open & !self.outside[side];
        for &alike in &self.alike {
            // Black fills such places from one end and White from the other, so that lines transpose.
            let places = each(alike & open);
            let one = if side == Colour::Black { places.min() } else { places.max() };
            open = open & !alike | one.map_or(0, |place| 1 << place);
        }
        self.moves_at(state, side, open)
    }

    fn moves_at(
        &self,
        state: State,
        side: Colour,
        open: Places,
    ) -> impl Iterator<Item = (usize, After)> {
        let eyes = [side, !side].map(|owner| self.parts(Places::MAX, state.eyes[owner]));
        let places = each(open).chain(eyes.into_iter().flatten().flat_map(|it| each(it).next()));
        places.filter_map(move |place| Some((place, self.play(&state, side, place)?)))
    }

    /// Finds the outside liberties and the places that are alike, once all places are there.
    pub(super) fn sort_places(&mut self) {
        let open = self.start.open;
        for owner in Colour::BOTH {
            let chains = self.start.stones[owner] & self.major;
            let is_outside = |&place: &usize| {
                self.beside[place].is_power_of_two() && self.beside[place] & chains != 0
            };
            let walled = open & self.walled[!owner] & !self.walled[owner];
            self.outside[owner] = set_of(each(walled).filter(is_outside));
        }
        let marks = [self.walled.black, self.walled.white, self.corners];
        let look =
            |place: usize| (self.beside[place], self.sizes[place], marks.map(|it| it >> place & 1));
        let mut rest = set_of(each(open).filter(|&it| self.sizes[it] == 1));
        let mut classes = Vec::new();
        while let Some(first) = each(rest).next() {
            let alike = set_of(each(rest).filter(|&it| look(it) == look(first)));
            rest &= !alike;
            classes.extend((alike.count_ones() > 1).then_some(alike));
        }
        self.alike = classes;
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
