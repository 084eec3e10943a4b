//! Repetitions that neither side can leave without loss.
//!
//! A move of a repetition is *forced* if passing would lose stones or let the opponent's live, and
//! the move prevents that even against ko threats. A cycle needs a forced move for each side, which
//! three unrelated kos do not have. Many a living corner allows a long repetition of sacrifices, so
//! in those every move must be forced.
//!
//! The stones are read in frames for guesses, so a cycle is never a proof.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet};
use goseki_ownership::{Margins, Ownership};
use itertools::Itertools;
use serde::Serialize;

use super::classifier::Classifier;
use super::effort;
use super::frame::{Frame, Proposal};
use super::repetition::{Ko, Step, kos, places, repetitions, replayed};
use super::setting::Setting;
use super::walls::Walls;
use crate::search::{Aim, Threats, Turn};

/// The life of a chain with more liberties does not depend on a cycle.
const CYCLE_LIBERTIES: usize = 6;
/// A chain this long between two kos is surely worth the fight. For a shorter one, a search decides.
const HANGING_STONES: usize = 6;
/// The points that a ko must be worth for neither side to give way, and the most sets of such kos
/// that are tried.
const LARGE_KO: f32 = 15.0;
const MOST_SETS: usize = 20;

/// The most moves of a record that are tried as a cycle.
const LONGEST_PLAYED: usize = 20;

/// A repetition with equal captures that neither side can leave without loss.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cycle {
    /// Its name.
    pub kind: CycleKind,
    /// The number of kos that are taken in it.
    pub kos: usize,
    /// Who plays the first of the moves.
    pub first: Colour,
    /// Once round.
    pub moves: Vec<Point>,
    /// The stones whose life hangs on it.
    pub stakes: PointSet,
    /// Whether the record has just played these moves, so that the repetition is a fact.
    pub played: bool,
}

impl Cycle {
    /// The cycle that the last moves of a record have gone round, if they bring this board back.
    #[doc(hidden)]
    pub fn at_end_of(board: &Board, moves: &[(Colour, Move)]) -> Option<Self> {
        let last = moves.iter().rev().take(LONGEST_PLAYED).map_while(|(_, by)| by.point());
        let mut last: Vec<Point> = last.collect();
        last.reverse();
        let first = !moves.last()?.0;
        let steps = (4..=last.len())
            .step_by(2)
            .find_map(|length| replayed(board, first, &last[last.len() - length..]))?;
        Some(Self { played: true, ..with_chains_beside(board, &steps) })
    }
}

/// The kinds of cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum CycleKind {
    /// Three or more kos, taken in turn.
    MultipleKo,
    /// Sacrifices and captures of more than one stone, in one place.
    EternalLife,
    /// Each side in turn sends two stones and returns one.
    RoundRobinKo,
}

/// The chains next to some points that have two or more stones and few liberties.
fn chains_at(board: &Board, points: &PointSet) -> Vec<PointSet> {
    let is_weak = |it: &PointSet| it.len() > 1 && board.liberties(it).len() <= CYCLE_LIBERTIES;
    let chains = board.parts(board.whole_chains(&points.grown()));
    chains.filter(|it| is_weak(it) && !it.is_subset(points)).collect()
}

/// The sets of points on which there may be a cycle.
fn candidates(board: &Board) -> Vec<PointSet> {
    let kos: Vec<PointSet> = kos(board, &board.occupied()).iter().map(Ko::points).collect();
    let places = places(board);
    let pairs = |all: &[PointSet]| {
        let beside: Vec<PointSet> =
            all.iter().map(|it| PointSet::union(chains_at(board, it))).collect();
        let pairs = (0..all.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let joined = pairs.filter(|&(one, other)| beside[one].intersects(&beside[other]));
        joined.map(|(one, other)| all[one] | all[other]).collect::<Vec<_>>()
    };
    let mut sets: Vec<PointSet> = places.iter().copied().filter(|it| it.len() >= 4).collect();
    let doubles = if kos.len() >= 3 { pairs(&kos) } else { Vec::new() };
    for double in &doubles {
        let others = kos.iter().chain(&doubles).filter(|it| !it.intersects(double));
        sets.extend(others.map(|other| *double | *other));
    }
    sets.extend(pairs(&places));
    sets.sort_by_cached_key(|set| (set.len(), set.iter().collect::<Vec<_>>()));
    sets.dedup();
    sets
}

impl Classifier {
    /// A cycle that can be played from this position, by either side first.
    pub fn cycle(&mut self, setting: &Setting, budget: &mut Budget) -> Option<Cycle> {
        let sets = candidates(&setting.board)
            .into_iter()
            .filter(|it| !it.grown().is_subset(&(setting.pass_alive | *it)));
        let mut all = sets.flat_map(|points| repetitions(&setting.board, &points));
        all.find_map(|steps| {
            let points: PointSet = steps.iter().map(|step| step.point).collect();
            let hanging = hanging_on_kos(&setting.board, &steps, &points);
            if !hanging.is_empty() {
                return Some(described(&with_further_ko(&setting.board, steps, &hanging), hanging));
            }
            let mut forced = |step: &Step| self.forced_by(setting, step, &points, budget);
            let stakes = if steps.len() == 4 || steps.iter().all(|step| step.takes_ko) {
                let mut of =
                    |side| steps.iter().filter(|it| it.mover == side).find_map(&mut forced);
                of(Colour::Black)? | of(Colour::White)?
            } else {
                PointSet::union(steps.iter().map(forced).collect::<Option<Vec<_>>>()?)
            };
            let stakes = stakes & setting.board.occupied();
            Some(described(&with_further_ko(&setting.board, steps, &stakes), stakes))
        })
    }

    /// If this move is forced, the stones that force it.
    fn forced_by(
        &mut self,
        setting: &Setting,
        step: &Step,
        points: &PointSet,
        budget: &mut Budget,
    ) -> Option<PointSet> {
        let (board, mover) = (&step.board, step.mover);
        let is_between =
            |chain: &PointSet| !step.takes_ko || (chain.grown() & *points).components().count() > 1;
        let mut chains = chains_at(board, points);
        chains.retain(|it| is_between(it) && !it.intersects(&setting.pass_alive));
        chains.first()?;
        let setting = Setting::new(board, setting.rules);
        let (passed, played) =
            (Turn::first(!mover), Turn::first(mover).then(Move::Play(step.point)));
        chains.into_iter().find(|&stake| {
            let Some(frame) = frame_round(&setting, stake, points) else {
                return false;
            };
            let question = if frame.owner(&stake) == mover {
                frame.attack(Aim::Kill, stake)
            } else {
                frame.life(stake)
            };
            let mut inquiry = self.inquire(&frame, budget);
            let mut succeeds = |threats: Threats, turn: &Turn| {
                inquiry.succeeds(&question.with(threats), turn, !mover, effort::GLANCE)
            };
            frame.area().contains(step.point)
                && succeeds(Threats::None, &passed) == Some(true)
                && succeeds(Threats::Held(!mover, 2), &played) != Some(true)
        })
    }
}

/// The points between winning a ko and losing it, as the ownership network sees them.
fn worth(board: &Board, ko: &Ko) -> f32 {
    let all = board.size().points();
    let lead = |moves: &[(Colour, Point)]| {
        let mut board = board.clone();
        for &(side, point) in moves {
            board.force(side, point);
        }
        let ownership = Ownership::of(&board);
        Colour::BOTH.iter().map(|&first| ownership.mean(ko.holder, first, &all)).sum::<f32>()
            * all.len() as f32
            / 2.0
    };
    lead(&[(ko.holder, ko.liberty)]) - lead(&[(!ko.holder, ko.liberty), (!ko.holder, ko.stone)])
}

/// A repetition through three or four kos that are each too large to give up. What hangs on such
/// kos is often a whole group, which no short search can read.
pub fn through_large_kos(Setting { board, pass_alive, .. }: &Setting) -> Option<Cycle> {
    let is_settled =
        |ko: &Ko| (ko.points().grown() & board.occupied()).is_subset(&(*pass_alive | ko.points()));
    let all = Some(kos(board, &board.occupied())).filter(|it| it.len() >= 3)?;
    // Where two stones in atari touch, the ko has two stages, and `worth` would count both for each.
    let stones: PointSet = all.iter().map(|ko| ko.stone).collect();
    let is_stage = |ko: &Ko| board.size().neighbours(ko.stone).any(|it| stones.contains(it));
    let (mut open, mut large): (Vec<&Ko>, Vec<&Ko>) =
        (all.iter().rev().filter(|ko| !is_stage(ko) && !is_settled(ko)).collect(), Vec::new());
    // Each ko costs two passes of the network, so this stops once three are out of reach.
    while large.len() + open.len() >= 3
        && let Some(ko) = open.pop()
    {
        large.extend((worth(board, ko) >= LARGE_KO).then_some(ko));
    }
    let sets =
        [4, 3].into_iter().flat_map(|count| large.iter().map(|ko| ko.points()).combinations(count));
    let steps = sets.take(MOST_SETS).find_map(|kos| round_all(board, &PointSet::union(kos)))?;
    Some(with_chains_beside(board, &steps))
}

/// A repetition that takes a ko on each of these points.
fn round_all(board: &Board, points: &PointSet) -> Option<Vec<Step>> {
    let is_whole = |it: &Vec<Step>| {
        it.iter().filter(|step| step.takes_ko).map(|step| step.point).collect::<PointSet>()
            == *points
    };
    repetitions(board, points).into_iter().find(is_whole)
}

/// A frame for guesses, with a chain's space and its weak neighbours.
fn frame_round(setting: &Setting, stake: PointSet, points: &PointSet) -> Option<Frame> {
    let board = &setting.board;
    let near = points.components().filter(|it| it.grown().intersects(&stake));
    let mut area = PointSet::union(near) | stake | board.liberties(&stake);
    let is_weak = |it: &PointSet| board.liberties(it).len() < CYCLE_LIBERTIES;
    area |= PointSet::union(chains_at(board, &area).into_iter().filter(is_weak));
    let proposal = Proposal::new(
        vec![stake],
        area,
        Walls::Assumed(board.occupied() - board.whole_chains(&area)),
    );
    let frame = Frame::new(setting, &proposal)?;
    Some(frame.likely().unwrap_or(frame))
}

/// The long chains between two kos of a repetition that have at most one liberty beside the kos.
/// Their owner must keep taking to stay alive, and the opponent to keep them from a second eye.
fn hanging_on_kos(board: &Board, steps: &[Step], points: &PointSet) -> PointSet {
    let hangs = |chain: &PointSet| {
        chain.len() >= HANGING_STONES
            && (board.liberties(chain) - *points).len() <= 1
            && (chain.grown() & *points).flood(points).components().count() > 1
    };
    let is_multiple_ko = steps.iter().all(|step| step.takes_ko);
    PointSet::union(chains_at(board, points).into_iter().filter(|it| is_multiple_ko && hangs(it)))
}

/// A triple ko is a quadruple one if a fourth ko lies at its stakes, or on the other side of a weak
/// chain from one of the three. This gives the repetition through all four, if there is one.
fn with_further_ko(board: &Board, steps: Vec<Step>, stakes: &PointSet) -> Vec<Step> {
    let points: PointSet = steps.iter().map(|step| step.point).collect();
    let held = PointSet::union(chains_at(board, &points)) | *stakes;
    let further = kos(board, &(board.occupied() - points)).into_iter().map(|ko| ko.points());
    let mut further =
        further.filter(|it| steps.iter().all(|step| step.takes_ko) && it.grown().intersects(&held));
    further.find_map(|ko| round_all(board, &(points | ko))).unwrap_or(steps)
}

/// A cycle whose stakes no search has told, so that they are the weak chains beside its moves.
fn with_chains_beside(board: &Board, steps: &[Step]) -> Cycle {
    let points = steps.iter().map(|step| step.point).collect();
    described(steps, PointSet::union(chains_at(board, &points)))
}

fn described(steps: &[Step], stakes: PointSet) -> Cycle {
    let moves: Vec<Point> = steps.iter().map(|step| step.point).collect();
    let points: PointSet = moves.iter().copied().collect();
    let takes: PointSet = steps.iter().filter(|it| it.takes_ko).map(|it| it.point).collect();
    let kos = takes.len() / 2;
    let kind = match points.components().count() {
        _ if steps.iter().all(|step| step.takes_ko) => CycleKind::MultipleKo,
        2 if kos == 0 => CycleKind::RoundRobinKo,
        _ => CycleKind::EternalLife,
    };
    Cycle { kind, kos, first: steps[0].mover, moves, stakes, played: false }
}
