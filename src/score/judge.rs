//! The status of every stone: pass-alive stones, playouts, the fights' sekis, and then the exact
//! search on what is still in doubt.

use super::likely::Stage;
use super::reading::Inquest;
use super::{Basis, Group, Options, Status, dame};
use crate::Budget;
use crate::fight::{self, Analysis, Detail, Fight};
use crate::go::{Board, ByColour, Colour, PointSet};
use crate::sgf::Position;
use crate::status::{Effort, Survey, survey};

#[derive(Clone)]
pub(super) struct Judgement {
    pub survey: Survey,
    pub dead: PointSet,
    pub unsettled: PointSet,
    /// Living stones that may lack two eyes although no seki was found there.
    pub suspects: PointSet,
    pub one_sided_dame: ByColour<PointSet>,
    /// The stones that the fights put in seki.
    shared_life: PointSet,
    /// The stones whose status the exact search proved.
    searched: PointSet,
    /// The stones whose status is the players' word against ours, or beside ours.
    chosen: PointSet,
}

pub(super) fn judge(position: &Position, options: &Options, budget: &mut Budget) -> Judgement {
    let board = &position.board;
    let survey = survey(board, Effort::NORMAL);
    let asked = fight::Options { rules: options.rules, at: None, detail: Detail::Verdicts };
    let analysis = budget.capped(asked.default_nodes(), |budget| {
        fight::analyze_with(board, &survey, &asked, budget)
    });
    let inquest = Inquest::new(board, &survey, options.rules, Stage::of(position));
    let decision = inquest.decide(&analysis.seki, budget);
    let mut judgement = Judgement {
        dead: decision.dead,
        unsettled: decision.unsettled,
        suspects: board.occupied() - survey.alive - decision.dead,
        one_sided_dame: ByColour::default(),
        shared_life: analysis.seki,
        searched: decision.proved | proved_seki(board, &analysis),
        chosen: PointSet::EMPTY,
        survey,
    };
    if options.rules.counts_area() {
        judgement.one_sided_dame = dame::one_sided(board, &analysis.fights, options.rules, budget);
    }
    match options.dead {
        Some(chosen) => judgement.overruled(board, &chosen),
        None => judgement,
    }
    .with_seki(board, &options.seki)
}

/// The stones in seki, but for those of a fight whose verdict is a guess, and those whose part in
/// the fight is.
fn proved_seki(board: &Board, analysis: &Analysis) -> PointSet {
    let guesses = analysis.fights.iter().filter(|fight| !fight.is_proved());
    let guessed = PointSet::union(guesses.map(Fight::all_stones));
    analysis.seki
        - analysis.guessed
        - guessed.flood(&(analysis.seki | board.empty() & analysis.seki.grown()))
}

impl Judgement {
    pub fn seki(&self) -> PointSet {
        self.shared_life - self.dead
    }

    /// The same with the chains of `chosen` dead, and no others.
    pub fn overruled(mut self, board: &Board, chosen: &PointSet) -> Self {
        let dead = board.whole_chains(chosen);
        // A seki ends when a part of it is taken off.
        let fights = self.shared_life | board.liberties(&self.shared_life);
        let ended = (dead & self.shared_life).flood(&fights);
        self.shared_life -= ended;
        self.one_sided_dame = ByColour::from_fn(|colour| self.one_sided_dame[colour] - ended);
        self.chosen = dead | self.dead | self.unsettled | ended & board.occupied();
        self.suspects = board.occupied() - dead;
        self.unsettled = PointSet::EMPTY;
        self.dead = dead;
        self
    }

    /// The same with the chains of `chosen` in seki too.
    fn with_seki(mut self, board: &Board, chosen: &PointSet) -> Self {
        let stones = board.whole_chains(chosen);
        self.shared_life |= stones;
        self.chosen |= stones;
        self.dead -= stones;
        self.unsettled -= stones;
        // A group that has lost these stones as its prisoners may have lost its eyes with them.
        self.suspects |= board.liberties(&stones).grown() & (board.occupied() - self.dead);
        self
    }

    pub fn groups(&self, board: &Board, enclosed: &ByColour<PointSet>) -> Vec<Group> {
        let certain = self.survey.pass_alive | self.survey.pass_alive_eyes;
        let statuses = [
            (Status::Unsettled, self.unsettled),
            (Status::Dead, self.dead),
            (Status::Seki, self.seki()),
            (Status::Alive, board.occupied()),
        ];
        let bases = [
            (Basis::Players, self.chosen),
            (Basis::PassAlive, certain),
            (Basis::Search, self.searched),
            (Basis::Playouts, board.occupied()),
        ];
        let mut groups = Vec::new();
        for colour in Colour::BOTH {
            let mut rest = board.stones(colour);
            for (status, with_status) in statuses {
                for (basis, with_basis) in bases {
                    let alike = rest & with_status & with_basis;
                    rest -= alike;
                    let links = alike | enclosed[colour] | board.liberties(&alike);
                    let parts = alike.flood(&links).components().map(|part| part & alike);
                    groups.extend(parts.map(|stones| Group { colour, status, basis, stones }));
                }
            }
        }
        groups.sort_by_key(|group| group.stones.first());
        groups
    }
}
