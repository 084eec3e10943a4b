//! The likeliest status of the stones that no search could settle.
//!
//! Players stop when the board makes sense: each living group has two eyes, and few points belong
//! to nobody. So the votes of the playouts are weighed together with how finished the board looks
//! under each choice of dead stones.

use goseki_go::{Board, Colour, Move, PointSet};
use goseki_ownership::{Guess, Shares};
use goseki_record::Position;

use super::eyes::Regions;

/// Every choice is tried among this many groups of one place; the clearer ones go by their votes.
const MOST_GROUPS: usize = 5;
/// Chains that share a liberty, with shares this close, stand or fall together.
const SAME_SHARE: f32 = 0.1;

// Costs and leads are natural logarithms of odds.
const DEAD_BESIDE_DEAD: f32 = 3.0;
/// Players do not stop while a move would save a group: more often they both know that it lives.
const DEAD_WITH_A_MOVE_TO_LIVE: f32 = 4.0;
const DEAD_IN_THE_OPEN: f32 = 1.0;
/// A choice that wins by less is unsettled.
const CLEAR_LEAD: f32 = 2.0;
/// A choice that wins by less deserves a long search.
const SAFE_LEAD: f32 = 5.0;

const WILD_POINTS: usize = 20;

/// Whether a region is largely wilderness, and has room for a new group.
pub(super) fn is_wild(region: &PointSet, wilderness: &PointSet) -> bool {
    (*region & *wilderness).len() >= WILD_POINTS.max(region.len() / 3)
}

/// How a game came to be counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The last move was a pass.
    Passed,
    /// The record stops with no pass, as a professional one does before the dame are filled.
    Stopped,
}

impl Stage {
    pub fn of(position: &Position) -> Self {
        let has_passed = matches!(position.last_move, Some((_, Move::Pass)));
        if has_passed { Self::Passed } else { Self::Stopped }
    }

    /// The costs of a neutral point and of life without two eyes.
    fn costs(self) -> (f32, f32) {
        match self {
            Self::Passed => (0.5, 3.0),
            Self::Stopped => (0.12, 0.5),
        }
    }
}

/// What the search has found so far.
#[derive(Default)]
pub(super) struct Searched {
    /// Stones that live even if the opponent starts.
    pub alive: PointSet,
    /// Stones that die even if their owner starts.
    pub dead: PointSet,
    /// Stones whose life depends on who starts, or on a ko.
    pub contested: PointSet,
}

#[derive(Default)]
pub(super) struct Choice {
    pub dead: PointSet,
    /// The stones that another choice, nearly as good, would count the other way.
    pub unsure: PointSet,
    /// The same with a wider margin.
    pub close: PointSet,
}

struct Candidate {
    colour: Colour,
    stones: PointSet,
    shares: Shares,
}

/// The cost of calling a group dead, less that of calling it alive, by the votes alone.
fn odds_of_life(shares: &Shares) -> f32 {
    ((shares.lives + 0.05) / (shares.dies + 0.05)).ln()
}

pub(super) fn choose(board: &Board, guess: &Guess, searched: &Searched, stage: Stage) -> Choice {
    let undecided =
        (guess.doubtful | guess.seki | searched.contested) - searched.alive - searched.dead;
    let dead = (guess.dead - searched.alive - undecided) | searched.dead;
    let costs = Costs { board, guess, searched, stage, wilderness: guess.wilderness(board) };
    let mut chosen = Choice { dead, ..Choice::default() };
    for place in undecided.flood(&(board.size().points() - guess.alive)).components() {
        let mut groups = candidates(board, guess, &(place & undecided));
        let clarity = |group: &Candidate| {
            odds_of_life(&group.shares).abs() / (group.stones.len() as f32).sqrt()
        };
        groups.sort_by(|one, other| clarity(one).total_cmp(&clarity(other)));
        for group in groups.drain(MOST_GROUPS.min(groups.len())..) {
            chosen.unsure |= group.stones;
            if odds_of_life(&group.shares)
                < if is_wild(&place, &costs.wilderness) { -DEAD_IN_THE_OPEN } else { 0.0 }
            {
                chosen.dead |= group.stones;
            }
        }
        costs.choose(&place, &groups, &mut chosen);
    }
    chosen.close |= chosen.unsure;
    chosen
}

fn candidates(board: &Board, guess: &Guess, stones: &PointSet) -> Vec<Candidate> {
    let mut groups: Vec<Candidate> = Vec::new();
    for colour in Colour::BOTH {
        for mut stones in (*stones & board.stones(colour)).components() {
            let (lives, near) =
                (guess.shares(colour, &stones).lives, board.liberties(&stones).grown());
            let is_tied = |other: &mut Candidate| {
                other.colour == colour
                    && other.stones.intersects(&near)
                    && (other.shares.lives - lives).abs() <= SAME_SHARE
            };
            groups.extract_if(.., is_tied).for_each(|other| stones |= other.stones);
            groups.push(Candidate { colour, stones, shares: guess.shares(colour, &stones) });
        }
    }
    groups
}

struct Costs<'a> {
    board: &'a Board,
    guess: &'a Guess,
    searched: &'a Searched,
    stage: Stage,
    wilderness: PointSet,
}

impl Costs<'_> {
    /// Tries every choice of dead groups in one place. A choice has a bit for each group.
    fn choose(&self, place: &PointSet, groups: &[Candidate], chosen: &mut Choice) {
        let stones = |choice: usize| {
            let picked = groups.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
            PointSet::union(picked.map(|(_, group)| group.stones))
        };
        let choices = 0..1 << groups.len();
        let costs: Vec<f32> = choices
            .clone()
            .map(|choice| self.cost(place, groups, &(chosen.dead | stones(choice))))
            .collect();
        let best = choices.clone().min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
        let in_doubt = |lead: f32| {
            let rivals = choices.clone().filter(|&choice| costs[choice] < costs[best] + lead);
            stones(rivals.fold(0, |differ, rival| differ | rival ^ best))
        };
        chosen.dead |= stones(best);
        chosen.unsure |= in_doubt(CLEAR_LEAD);
        chosen.close |= in_doubt(SAFE_LEAD);
    }

    fn cost(&self, place: &PointSet, groups: &[Candidate], dead: &PointSet) -> f32 {
        let (regions, (neutral_point, no_eyes)) =
            (Regions::new(self.board, dead), self.stage.costs());
        let when = |holds: bool, cost: f32| if holds { cost } else { 0.0 };
        let cost = |Candidate { colour, stones, shares }: &Candidate| {
            if stones.intersects(dead) {
                let dead_enemies = *dead & self.board.stones(!*colour);
                odds_of_life(shares)
                    + when(is_wild(place, &self.wilderness), DEAD_IN_THE_OPEN)
                    + when(stones.grown().intersects(&dead_enemies), DEAD_BESIDE_DEAD)
                    + when(stones.intersects(&self.searched.contested), DEAD_WITH_A_MOVE_TO_LIVE)
            } else {
                let eyes = regions.eyes(*colour, stones);
                let whole = eyes.group(stones);
                let lives = whole.intersects(&self.guess.alive) || eyes.has_two(&whole);
                when(!lives, no_eyes * (1.0 - 2.0 * shares.seki).max(0.0))
            }
        };
        // Where nobody has played, it is territory that would be odd.
        let odd =
            ((regions.neutral - self.wilderness) | (self.wilderness - regions.neutral)) & *place;
        neutral_point * odd.len() as f32 + groups.iter().map(cost).sum::<f32>()
    }
}
