//! Solves composed positions, and notes what the search found on its way.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::compose::Exercise;
use crate::go::Colour;
use crate::life::Scene;
use crate::life::game::Local;
use crate::life::graph::Layout;
use crate::life::guess::{Guesser, Guide, WEIGHTS};
use crate::life::position::{PASS, Position};
use crate::search::{Budget, Child, Game, Key, Search, Solved, Visit};

/// A position that took this many nodes is always noted, and a cheaper one in proportion.
const NOTABLE: u32 = 50;

/// A solved position. The guesser has just looked at it.
pub(super) struct Example<'a> {
    pub guesser: &'a Guesser,
    /// The winning move, if the player to move has one.
    pub won_by: Option<u8>,
    pub work: u32,
    /// Each move, and the nodes searched after it.
    pub moves: Vec<(u8, u32)>,
}

pub(super) struct Practice<'a> {
    /// Guides the search.
    pub guide: Guide,
    /// Looks at the positions that are noted.
    pub pupil: Guide,
    /// The most nodes for one position.
    pub patience: u64,
    pub random: &'a mut Rng,
    pub note: &'a mut dyn FnMut(Example),
}

struct Desk {
    game: Local<u64>,
    search: Search<Local<u64>>,
    visited: FxHashSet<Key>,
    noted: FxHashSet<Key>,
}

impl Desk {
    fn solve(&mut self, position: &Position<u64>, budget: &mut Budget) -> Option<Solved<u8, u64>> {
        self.search.solve(&mut self.game, position, budget)
    }

    fn children(&mut self, position: &Position<u64>, guide: Guide) -> Vec<Child<u8>> {
        let (mut children, usual) = (Vec::new(), self.game.guesser.guide);
        self.game.guesser.guide = guide;
        let is_open = matches!(self.game.expand(position, &mut children), Visit::Open(_));
        self.game.guesser.guide = usual;
        if is_open { children } else { Vec::new() }
    }
}

impl Practice<'_> {
    pub fn run(&mut self, budget: &mut Budget) {
        while !budget.is_spent() {
            if let Some(exercise) = Exercise::compose(self.random) {
                self.balance(exercise, budget);
            }
        }
    }

    /// Gives the losing side a stone at a time until the first move decides, and plays from there.
    fn balance(&mut self, mut exercise: Exercise, budget: &mut Budget) {
        let question = exercise.question(self.random);
        for _ in 0..6 {
            let Exercise { ref board, area, walls, .. } = exercise;
            let scene = Scene { board, area, walls, ko: None };
            let layout = Layout::new(&scene);
            if layout.node_count() > 63 {
                return;
            }
            let game: Local<u64> = Local::new(&layout, &scene, &question, self.guide);
            let roots = Colour::BOTH.map(|to_play| Position { to_play, ..game.start });
            let mut desk = Desk {
                game,
                search: Search::new(1 << 24),
                visited: FxHashSet::default(),
                noted: FxHashSet::default(),
            };
            let looks_lost = |root: &Position<u64>| {
                let Desk { game, search, .. } = &mut desk;
                budget.capped(self.patience / 20, |budget| search.solve(game, root, budget));
                search.numbers(game.key(root)).is_some_and(|numbers| numbers.win / 3 > numbers.loss)
            };
            let Some(loser) = roots.into_iter().find(looks_lost) else {
                return roots.into_iter().for_each(|root| self.play(&mut desk, root, budget));
            };
            let likely =
                self.likely(&mut desk, &loser, PASS).and_then(|by| desk.game.graph.point(by));
            let captured = likely.and_then(|point| exercise.board.play(loser.to_play, point).ok());
            if !captured.is_some_and(|captured| captured.is_empty()) {
                return;
            }
        }
    }

    /// One of the moves that the guide likes, other than `except` and the pass.
    fn likely(&mut self, desk: &mut Desk, position: &Position<u64>, except: u8) -> Option<u8> {
        let stones = desk
            .children(position, self.guide)
            .into_iter()
            .filter(|it| it.by != PASS && it.by != except);
        let dislike = |child: &Child<u8>| u64::from(child.guess.loss) << self.random.u8(..4);
        stones.min_by_key(dislike).map(|child| child.by)
    }

    /// Solves each position of a game with mistakes in it. A search leaves its own mistakes
    /// unrefuted once it has found a better move, and those have the most to teach.
    fn play(&mut self, desk: &mut Desk, mut position: Position<u64>, budget: &mut Budget) {
        let mut nodes = self.patience;
        for _ in 0..8 {
            let solved = budget.capped(nodes, |budget| desk.solve(&position, budget));
            self.harvest(desk, position, budget);
            nodes = (nodes / 2).max(self.patience / 8);
            let right = solved.and_then(|solved| solved.by).filter(|_| self.random.u8(..3) > 0);
            let Some(by) = right.or_else(|| self.likely(desk, &position, PASS)) else { return };
            position = position.play(&desk.game.graph, by);
        }
    }

    /// Notes some of the positions that the search decided below `root`.
    fn harvest(&mut self, desk: &mut Desk, root: Position<u64>, budget: &mut Budget) {
        let (mut open, mut seen) = (vec![root], FxHashSet::<Key>::default());
        let mut chosen: Vec<Position<u64>> = vec![root];
        while let Some(position) = open.pop() {
            let key = desk.game.key(&position);
            if desk.solve(&position, &mut Budget::nodes(0)).is_some() {
                if !desk.visited.insert(key) {
                    continue;
                }
                if self.random.u32(..NOTABLE) < desk.search.work(key) {
                    chosen.push(position);
                }
            }
            let children = desk.children(&position, Guide::Shapes(WEIGHTS));
            let searched =
                children.iter().filter(|it| desk.search.work(it.key) > 1 && seen.insert(it.key));
            open.extend(searched.map(|child| position.play(&desk.game.graph, child.by)));
        }
        for position in &chosen {
            self.note(desk, position);
        }
        // In a proof the winner's moves are good and the loser's mostly bad, which alone would tell
        // the result. So likely moves are tried where the proof had no need of them.
        for position in &chosen {
            let Some(Some(best)) = desk.solve(position, &mut Budget::nodes(0)).map(|it| it.by)
            else {
                continue;
            };
            let nodes = 40 + 3 * u64::from(desk.search.work(desk.game.key(position)));
            if let Some(by) = self.likely(desk, position, best) {
                let next = position.play(&desk.game.graph, by);
                budget.capped(nodes.min(self.patience / 8), |budget| desk.solve(&next, budget));
                self.note(desk, &next);
            }
        }
    }

    /// Passes a position on, if it took a search to decide and is new.
    fn note(&mut self, desk: &mut Desk, position: &Position<u64>) {
        let key = desk.game.key(position);
        let Some(solved) = desk.solve(position, &mut Budget::nodes(0)) else { return };
        let (children, work) = (desk.children(position, self.pupil), desk.search.work(key));
        let has_move = !solved.won || children.iter().any(|child| Some(child.by) == solved.by);
        if work > 1 && !children.is_empty() && has_move && desk.noted.insert(key) {
            let moves = children.iter().map(|it| (it.by, desk.search.work(it.key))).collect();
            (self.note)(Example { guesser: &desk.game.guesser, won_by: solved.by, work, moves });
        }
    }
}
