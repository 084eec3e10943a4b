//! Which chains are *safe*: the opponent, moving first, cannot kill them. Only those can be walls.
//!
//! Safety depends on the board alone, so every question about one position gets the same walls. It
//! is worked out when a chain is first asked about, and each search for it starts with empty tables
//! and has a fixed number of nodes.
//!
//! It starts from a guess about the whole board. On a finished board that is the playouts, which a
//! scan and a count mostly have run already. Only the ownership network can judge an open one.
//!
//! | chain | safe if |
//! |---|---|
//! | pass-alive | always |
//! | in atari | never |
//! | of a group with room | the guess keeps it, and a search does not capture it |
//! | of a group that is shut in | the guess keeps it, and a search finds its life |

use std::sync::{Mutex, OnceLock, PoisonError};

use goseki_dfpn::Budget;
use goseki_go::{Colour, PointSet};
use goseki_ownership::{Effort, Guess, Lookahead, Margins, Ownership, guess};

use super::classifier::Classifier;
use super::effort;
use super::frame::{Frame, Proposal};
use super::setting::Setting;
use super::survey::{Survey, is_diagram};
use super::walls::Walls;
use crate::search::{Aim, Answer, Threats, Turn};

/// A search for a chain's safety may play this many steps from it.
const STEPS: usize = 2;
const MEMORY: usize = 2 << 20;
/// A game seldom ends with stones on less than this share of the board.
const FULL: f32 = 0.4;
/// With this margin, one pass of the network is enough.
const SURE: f32 = 0.9;
/// The margins that a chain must still have after the network has played on a little, or else longer.
const CLEARLY_KEPT: f32 = 0.7;
const KEPT_UNDER_ATTACK: f32 = 0.4;

/// What is known so far of one position.
#[derive(Debug, Default)]
pub struct Safety {
    playouts: OnceLock<Guess>,
    ownership: OnceLock<Ownership>,
    is_finished: OnceLock<bool>,
    playouts_survey: OnceLock<Survey>,
    network_survey: OnceLock<Survey>,
    supports: Mutex<Vec<(PointSet, Option<PointSet>)>>,
}

/// It follows from the board, so it tells no two settings apart.
impl PartialEq for Safety {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Safety {}

impl Setting {
    /// Plays the board out, the first time that it is called.
    pub fn playouts(&self) -> &Guess {
        self.safety.playouts.get_or_init(|| guess(&self.board, Effort::QUICK))
    }

    /// Runs the ownership network, the first time that it is called.
    pub fn ownership(&self) -> &Ownership {
        self.safety.ownership.get_or_init(|| Ownership::of(&self.board))
    }

    /// Whether the board looks like the end of a game, with every border closed.
    pub fn is_finished(&self) -> bool {
        let board = &self.board;
        let is_full = || board.occupied().len() as f32 >= FULL * board.size().points().len() as f32;
        let is_finished = || is_full() && self.playouts().is_finished(board);
        *self.safety.is_finished.get_or_init(is_finished)
    }

    /// The guess that safety starts from.
    fn margins(&self) -> &dyn Margins {
        if self.is_finished() { self.playouts() } else { self.ownership() }
    }

    /// The groups by that guess.
    pub fn survey(&self) -> &Survey {
        if !self.is_finished() {
            return self.network_survey();
        }
        self.safety.playouts_survey.get_or_init(|| Survey::new(&self.board, self.playouts()))
    }

    pub fn network_survey(&self) -> &Survey {
        self.safety.network_survey.get_or_init(|| Survey::new(&self.board, self.ownership()))
    }

    /// If a chain is safe, its *support*: the points that it needs for that, such as its eyes or the
    /// stones that it must capture. It is no wall in a fight for those points.
    pub fn support(&self, chain: &PointSet) -> Option<PointSet> {
        if chain.intersects(&self.pass_alive) {
            return Some(PointSet::EMPTY);
        }
        let known = || self.safety.supports.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known().iter().find(|it| it.0 == *chain).map(|it| it.1);
        found.unwrap_or_else(|| {
            let support = self.find_support(chain);
            known().push((*chain, support));
            support
        })
    }

    fn find_support(&self, chain: &PointSet) -> Option<PointSet> {
        let (liberties, owner) = (self.board.liberties(chain), self.owner(chain));
        if liberties.len() < 2 || !self.is_kept(chain) {
            return None;
        }
        // A move on one of a chain's last liberties is a threat, which a wall would not have to answer.
        let last = match liberties.len() {
            2 => liberties.spread(STEPS, &self.board.empty()),
            3 => liberties,
            _ => PointSet::EMPTY,
        };
        if !chain.intersects(&self.survey().roomy) {
            return Some(self.own_life(chain)? | last);
        }
        let is_captured = liberties.len() <= Frame::SHORT_OF_LIBERTIES
            && self
                .search(chain, (*chain, self.survey().kept), Aim::Capture, effort::GLANCE)
                .is_some_and(|it| it.winner != owner);
        (!is_captured).then_some(last)
    }

    /// If a chain that is shut in lives, the points that its life depends on. It first tries to live
    /// with no help from the enemy stones that are in doubt, since those are what fights are about.
    fn own_life(&self, chain: &PointSet) -> Option<PointSet> {
        let (Survey { kept, lost, groups, .. }, owner) = (self.survey(), self.owner(chain));
        let (group, enemy) = (chain.flood(&groups[owner]), self.board.stones(!owner));
        let is_long = self.board.liberties(chain).len() > Frame::SHORT_OF_LIBERTIES;
        let lives_beside = |living: PointSet| {
            let life = self.search(chain, (group, living), Aim::Live, effort::WALL_LIFE)?;
            // Beside the enemy's living stones it has no eye, and only liberties, of which it has enough.
            let dame = if is_long { living.grown() } else { PointSet::EMPTY };
            (life.winner == owner).then_some(life.zone - dame)
        };
        let doubtful = group.spread(STEPS, &self.board.empty()).grown() & (enemy - *kept - *lost);
        let alone = (!doubtful.is_empty()).then(|| lives_beside(enemy - *lost));
        alone.flatten().or_else(|| lives_beside(enemy & *kept))
    }

    /// Whether the guess gives a chain to its owner with the opponent first. The network assumes that
    /// the opponent plays where the whole board is most urgent. So unless it is sure, it also plays
    /// on with an opponent who cares for nothing else.
    fn is_kept(&self, chain: &PointSet) -> bool {
        if !chain.intersects(&self.survey().kept) {
            return false;
        }
        if self.is_finished() || is_diagram(&self.board) {
            return true;
        }
        let (ownership, owner) = (self.ownership(), self.owner(chain));
        if ownership.mean(owner, !owner, chain) >= SURE {
            return true;
        }
        let mut lookahead = Lookahead::new(&self.board, ownership, *chain, (!owner, None));
        let mut keeps = effort::WALL_PASSES.into_iter().map(|passes| {
            (0..passes).for_each(|_| lookahead.step());
            lookahead.keeps()
        });
        keeps.next() >= Some(CLEARLY_KEPT) || keeps.next() >= Some(KEPT_UNDER_ATTACK)
    }

    /// Reads a chain on the points `round` it, with its opponent first and with the ko threats. The
    /// enemy stones among `living` are walls. The guess is taken for the rest, and for the rim.
    fn search(
        &self,
        chain: &PointSet,
        (round, living): (PointSet, PointSet),
        aim: Aim,
        nodes: u64,
    ) -> Option<Answer> {
        let (Survey { lost, roomy, .. }, owner) = (self.survey(), self.owner(chain));
        let walls = Walls::Assumed(*roomy | living & self.board.stones(!owner));
        let area = round.spread(STEPS, &self.board.empty());
        let frame = Frame::new(self, &Proposal::new(vec![*chain], area, walls))?;
        let rim = frame.rim(&frame.area()).grown() & self.board.empty();
        let own = self.margins().held(owner, !owner, 0.0, &rim);
        let black = if owner == Colour::Black { own } else { rim - own };
        let frame = frame.with_shared_rim(&frame.area(), black).losing(*lost);
        let question = if aim == Aim::Live {
            frame.life(*chain)
        } else {
            frame.attack(aim, *chain).with(Threats::None)
        };
        let (mut classifier, turn) = (Classifier::new(MEMORY), Turn::first(!owner));
        let query = classifier.pose(&frame, (owner, &frame.area()), &question, &turn)?;
        query.answer(&turn, &mut Budget::nodes(nodes))
    }
}
