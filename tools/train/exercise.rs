//! Positions to practise on: a group or a race cut from a game, and then varied stone by stone
//! towards the edge between life and death.

use std::sync::Arc;

use fastrand::Rng;

use crate::Budget;
use crate::go::{Board, ByColour, Colour, Point, PointSet, Rules};
use crate::life::{Network, Reader};
use crate::local::{Classifier, Frame, Outcome, Proposal, Setting, Turn};

const MEMORY: usize = 48 << 20;
/// The variations of one cut.
const STEPS: usize = 24;
/// The most empty points round a group that is cut out, and in an area.
const ROOMIEST: usize = 22;
const WIDEST: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stakes {
    /// All the defender's stones, as in a problem.
    Group,
    /// Its longest chain, as in a count.
    Chain,
    /// That chain, and the attacker's longest weak one.
    Race,
    /// Every weak chain, as in a seki.
    Fight,
}

#[derive(Clone)]
struct Exercise {
    board: Board,
    defender: Colour,
    /// The defender's stones here are at stake.
    place: PointSet,
    stakes: Stakes,
    /// The steps from them to the rim.
    steps: usize,
    /// A chain with this many liberties beyond the area is proposed as a wall.
    wall_liberties: usize,
    /// Whether the rim goes to the loser, as in a proof.
    is_worst: bool,
}

fn any_of(points: &PointSet, random: &mut Rng) -> Option<Point> {
    points.iter().nth(random.usize(..points.len().max(1)))
}

fn spread(from: PointSet, steps: usize, through: &PointSet) -> PointSet {
    (0..steps).fold(from, |reached, _| reached | reached.grown() & *through)
}

impl Exercise {
    /// The group round a random stone, if it is short of room.
    fn cut(board: &Board, random: &mut Rng) -> Option<Self> {
        let chain = board.chain(any_of(&board.occupied(), random)?)?;
        let (defender, own) = (chain.colour, board.stones(chain.colour));
        let mut stones = chain.stones;
        for _ in 0..random.u8(..4) {
            stones |= board.liberties(&stones).grown().flood(&own);
        }
        let room = spread(stones, 3, &(board.empty() | own)) & board.empty();
        if !(3..=40).contains(&stones.len()) || !(2..=ROOMIEST).contains(&room.len()) {
            return None;
        }
        let (mut board, all) = (board.clone(), board.size().points());
        let stakes = [Stakes::Group, Stakes::Chain, Stakes::Race, Stakes::Fight]
            [[0, 0, 0, 0, 0, 1, 2, 2, 3, 3][random.usize(..10)]];
        // A diagram shows only the stones nearby, and few of those.
        if stakes == Stakes::Group && random.u8(..4) > 0 {
            let near = spread(stones, random.usize(2..5), &all);
            board.remove(&((all - near) | (own - stones) & (all - spread(stones, 2, &all))));
        }
        let steps = if stakes == Stakes::Group { random.usize(2..5) } else { random.usize(1..4) };
        let (place, wall_liberties) = (spread(stones, 1, &all), random.usize(1..4));
        Some(Self {
            board,
            defender,
            place,
            stakes,
            steps,
            wall_liberties,
            is_worst: random.bool(),
        })
    }

    fn frame(&self, classifier: &mut Classifier, budget: &mut Budget) -> Option<Frame> {
        let (board, empty) = (&self.board, self.board.empty());
        let own = self.place.flood(&board.stones(self.defender));
        let longest = own.components().max_by_key(PointSet::len)?;
        let mut area = spread(own, self.steps, &empty);
        let is_weak = |chain: &PointSet| {
            let liberties = board.liberties(chain);
            (liberties - area).len() < self.wall_liberties && liberties.len() < 4
                || liberties.is_subset(&area) && self.stakes != Stakes::Group
        };
        let touched = area.grown().flood(&board.stones(!self.defender));
        let weak: Vec<PointSet> = touched.components().filter(is_weak).collect();
        let stakes = match self.stakes {
            Stakes::Group => vec![own],
            Stakes::Chain => vec![longest],
            Stakes::Race => {
                let beside = longest.grown().flood(&touched).components();
                let rivals = beside
                    .filter(|it| board.liberties(it).len() <= board.liberties(&longest).len() + 3);
                vec![longest, rivals.max_by_key(PointSet::len)?]
            }
            Stakes::Fight => own.components().chain(weak.iter().copied()).collect(),
        };
        area |= spread(PointSet::union(weak.iter().chain(&stakes).copied()), 1, &empty);
        let walls = board.occupied() - area;
        let proposal =
            Proposal { stakes, areas: ByColour::from_fn(|_| area), walls, ..Proposal::default() };
        let frame = classifier.frame(&Setting::new(board, Rules::Japanese), &proposal, budget)?;
        let fits = (frame.area() & empty).len() <= WIDEST && frame.area().len() < 128;
        fits.then(|| frame.likely().filter(|_| !self.is_worst).unwrap_or(frame))
    }

    /// The outcomes with the defender first and with the attacker first.
    fn solve(&self, classifier: &mut Classifier, budget: &mut Budget) -> Option<[Outcome; 2]> {
        let frame = self.frame(classifier, budget)?;
        let hopes = [
            (self.defender, Outcome::Life(self.defender)),
            (!self.defender, Outcome::Kill(!self.defender)),
        ];
        let [one, other] = hopes.map(|(first, hope)| {
            classifier.classify(&frame, &Turn::first(first), hope, budget).found()
        });
        Some([one?.outcome(), other?.outcome()])
    }

    /// The same with one stone more or fewer, in favour of `side`.
    fn varied(&self, side: Colour, random: &mut Rng) -> Option<Self> {
        let (mut board, near) = (
            self.board.clone(),
            spread(self.place, random.usize(..2), &self.board.size().points()),
        );
        if random.u8(..5) < 3 {
            board.set(any_of(&(near & board.stones(!side)), random)?, None);
        } else {
            board.play(side, any_of(&(near & board.empty()), random)?).ok()?;
        }
        Some(Self { board, ..self.clone() })
    }
}

/// Practises on one cut from these boards, giving each variation at most `patience` nodes.
pub(super) fn practise(boards: &[Board], network: &Arc<Network>, patience: u64, random: &mut Rng) {
    let Some(mut exercise) =
        (0..1_000).find_map(|_| Exercise::cut(&boards[random.usize(..boards.len())], random))
    else {
        return;
    };
    let mut classifier = Classifier::with(Reader::new(MEMORY, Arc::clone(network)));
    let (defender, mut budget) = (exercise.defender, Budget::nodes(3 * patience));
    let Some(mut outcomes) = budget.capped(patience / 4, |it| exercise.solve(&mut classifier, it))
    else {
        return;
    };
    // Of two variations that the first move decides, the harder is likelier to be kept.
    let mut hardest = 0;
    for _ in 0..STEPS {
        let side = match outcomes.map(|it| it.rank(defender).signum()) {
            [1, 1] => !defender,
            [-1, -1] => defender,
            _ => Colour::BOTH[random.usize(..2)],
        };
        let mut next = exercise.varied(side, random);
        if random.bool() && outcomes[0] != outcomes[1] {
            next = next.and_then(|it| it.varied(!side, random));
        }
        let (Some(next), before) = (next, budget.spent()) else { continue };
        let Some(found) = budget.capped(patience, |it| next.solve(&mut classifier, it)) else {
            continue;
        };
        let is_critical = |[one, other]: [Outcome; 2]| {
            one != other || matches!(one, Outcome::Seki | Outcome::Ko { .. })
        };
        let work = budget.spent() - before;
        if !is_critical(outcomes) || is_critical(found) && random.u64(..=hardest) <= 2 * work {
            (exercise, outcomes, hardest) = (next, found, work);
        }
    }
}
