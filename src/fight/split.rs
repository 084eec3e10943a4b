//! Splits a site into its fights: the chains that live anyway become walls, and the rest get
//! verdicts.

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Point, PointSet};
use goseki_life::{Frame, Setting, is_pure};

use super::effort;
use super::filter::{self, Sign};
use super::site::{Site, SiteKey, sites};
use super::solved::SolvedFight;
use super::solver::{FightSolver, Solved};
use super::verdict::Verdict;

/// What the searches of a site have come to.
pub(super) struct Searched {
    board: Board,
    /// `None` if there was not even a guess.
    fights: Option<Vec<SolvedFight>>,
    /// It is no use to search again for this many nodes or fewer.
    nodes: u64,
    /// The game's next move, if it was there. A site that was routine before one move may not be before another.
    played: Option<(Colour, Point)>,
}

impl FightSolver {
    /// How much a site looks like a fight. The site that the user asks about counts at least as a
    /// deadlock, and so does one that is cheap to solve exactly.
    pub(super) fn sign(&self, setting: &Setting, site: &Site) -> Sign {
        let board = &setting.board;
        let least = match self.options.at {
            Some(point) if (site.stones() | site.points()).contains(point) => Sign::Deadlock,
            Some(_) => return Sign::None,
            None if is_pure(board, &site.chains()) => return Sign::Deadlock,
            None if filter::is_closed(setting, site) => Sign::Deadlock,
            None => Sign::None,
        };
        filter::sign(board, site).max(least)
    }

    /// The fights of a site that are worth showing, or `None` when the budget ends.
    fn fights_in(
        &mut self,
        setting: &Setting,
        site: &Site,
        without_seki: u64,
        budget: &mut Budget,
    ) -> Option<Vec<SolvedFight>> {
        if self.sign(setting, site) == Sign::None {
            return Some(Vec::new());
        }
        if let Some(sekis) = self.separate_sekis(setting, site, without_seki, budget) {
            return Some(sekis);
        }
        let frame = site.first_frame(setting)?;
        let nodes = match self.options.at {
            Some(_) => effort::ASKED_LIVES_ANYWAY,
            None if filter::is_closed(setting, site) => effort::CLOSED_LIVES_ANYWAY,
            None => effort::LIVES_ANYWAY,
        };
        let alive = self.classifier.inquire(&site.likely_frame(&frame), budget).alive(nodes)?;
        if !alive.is_empty() {
            return self.fights_in_rest(&frame, site, alive, without_seki, budget);
        }
        let is_wanted = self.options.at.is_some() || frame.is_pure();
        let is_shown = |solved: &SolvedFight| is_wanted || filter::is_shown(&setting.board, solved);
        match self.solve(&frame, (site, PointSet::EMPTY), &is_shown, without_seki, budget) {
            Solved::Fight(solved) if is_shown(&solved) => Some(vec![*solved]),
            Solved::Unread | Solved::NoSeki => None,
            _ => Some(Vec::new()),
        }
    }

    /// The fights of a site in which the `alive` chains are known to live.
    ///
    /// Those that touch no weak enemy chain are bystanders, and simply become walls. If there are
    /// none, the chains may live only by winning a race, which is shown if it is close.
    fn fights_in_rest(
        &mut self,
        frame: &Frame,
        site: &Site,
        alive: PointSet,
        without_seki: u64,
        budget: &mut Budget,
    ) -> Option<Vec<SolvedFight>> {
        let (setting, bystanders) = (&frame.setting, alive - filter::engaged(site, &alive));
        let walls = if bystanders.is_empty() { alive } else { bystanders };
        let mut fights = Vec::new();
        for rest in site.without(&walls, &site.stones()) {
            fights.extend(self.fights_in(setting, &rest, without_seki, budget)?);
        }
        if frame.likely().is_none() {
            fights.iter_mut().for_each(|fight| fight.living_walls |= walls);
        }
        if !bystanders.is_empty() {
            return Some(fights);
        }
        // A kill by the living side was found with its own chains as walls. But those may live only
        // through that kill, so the race is solved again below with them at stake.
        let is_alive = |side| site.stones_of(side).intersects(&alive);
        fights.retain(|fight| !killer(fight).is_some_and(is_alive));
        let is_asked = self.options.at.is_some();
        let is_close = |side| is_alive(side) && filter::is_close(&setting.board, site, side);
        if fights.is_empty() && (is_asked || Colour::BOTH.into_iter().any(is_close)) {
            let is_shown = |race: &SolvedFight| is_asked || killer(race).is_some_and(is_close);
            match self.solve(frame, (site, PointSet::EMPTY), &is_shown, without_seki, budget) {
                Solved::Fight(race) if is_shown(&race) => fights.push(*race),
                Solved::Unread | Solved::NoSeki => return None,
                _ => {}
            }
        }
        Some(fights)
    }

    /// The parts of a site as separate sekis, if they share no empty point and each is a seki by
    /// itself. Giving up stones in one would only free the enemy in the next, so they cannot help
    /// each other. The paper's Proposition 3 says the same.
    fn separate_sekis(
        &mut self,
        setting: &Setting,
        site: &Site,
        without_seki: u64,
        budget: &mut Budget,
    ) -> Option<Vec<SolvedFight>> {
        let parts = sites(&site.members, &PointSet::EMPTY);
        let is_shared =
            |part: &Site| part.pairs().any(|(black, white)| black.shares_liberty(white));
        if parts.len() < 2 || !parts.iter().all(is_shared) {
            return None;
        }
        // Stones that are dead in an eye do not matter, since they are no wall of the next seki.
        let is_seki = |solved: &SolvedFight| {
            let (lost, others) =
                (solved.stones() - solved.seki.stones, site.stones() - solved.stones());
            !solved.seki.stones.is_empty() && !lost.grown().intersects(&others)
        };
        let mut guessed = Vec::new();
        for part in &parts {
            let frame = part.first_frame(setting)?;
            match self.solve(
                &frame,
                (part, site.stones() - part.stones()),
                &|_| false,
                without_seki,
                budget,
            ) {
                Solved::Fight(it) if is_seki(&it) => guessed.push((part, frame)),
                Solved::Peace | Solved::Routine => {}
                _ => return None,
            }
        }
        // Each proof takes the other sekis for walls.
        let living = PointSet::union(guessed.iter().map(|it| it.0.stones()));
        let mut sekis = Vec::new();
        for (part, frame) in Some(guessed).filter(|it| it.len() > 1)? {
            match self.solve(&frame, (part, living), &is_seki, without_seki, budget) {
                Solved::Fight(it) if is_seki(&it) => {
                    sekis.push(SolvedFight { living_walls: living, ..*it })
                }
                _ => return None,
            }
        }
        sekis.retain(|solved| {
            self.options.at.is_none() || self.sign(setting, &solved.site) > Sign::None
        });
        Some(sekis)
    }

    /// [`Self::fights_in`] within `nodes`. But once a search has found a seki, its proof is worth the most.
    pub(super) fn fights_within(
        &mut self,
        setting: &Setting,
        site: &Site,
        nodes: u64,
        budget: &mut Budget,
    ) -> Option<Vec<SolvedFight>> {
        let fights = self.remembered_fights(setting, site, nodes, budget)?;
        if nodes < effort::LIKELY_SEKI && fights.iter().any(is_guessed_seki) {
            return self
                .remembered_fights(setting, site, effort::LIKELY_SEKI, budget)
                .or(Some(fights));
        }
        Some(fights)
    }

    /// Results are remembered, and so are failures: a site is not searched again once it has had as many nodes
    /// as it deserves, however many tries that took.
    fn remembered_fights(
        &mut self,
        setting: &Setting,
        site: &Site,
        nodes: u64,
        budget: &mut Budget,
    ) -> Option<Vec<SolvedFight>> {
        let deepest =
            if self.next_move.is_some() { self.deepest / effort::NOTICING } else { self.deepest };
        let (board, nodes) = (&setting.board, nodes.min(deepest));
        let key = site.key(board);
        let played = self.next_move.as_ref().and_then(|it| it.played_in(site));
        let holds = |it: &&Searched| {
            let mut fights = it.fights.iter().flatten();
            (played.is_none()
                || played == it.played
                || fights.clone().any(|it| it.proved.is_some()))
                && !fights.any(|fight| fight.is_touched(&it.board, board))
        };
        let known = self.searched.get(&key).filter(holds);
        let tried = known.map_or(0, |it| it.nodes);
        if tried >= nodes {
            return known?.fights.clone();
        }
        if self.next_move.is_some()
            && nodes >= effort::SHORT_SEARCH
            && self.was_too_hard(&key, nodes)
        {
            return None;
        }
        let before = budget.spent();
        let without_seki =
            if nodes < effort::LIKELY_SEKI { effort::SHORT_SEARCH } else { u64::MAX };
        let (fights, is_cut) = budget.capped(nodes, |part| {
            (self.fights_in(setting, site, without_seki, part), part.is_spent())
        });
        let nodes = match (is_cut, &fights) {
            (true, _) => tried + budget.spent() - before,
            (false, Some(_)) => u64::MAX,
            (false, None) => nodes,
        };
        self.searched
            .insert(key, Searched { board: board.clone(), fights: fights.clone(), nodes, played });
        fights
    }

    /// Whether so many nodes gave not even a guess for much the same site, earlier in the game.
    fn was_too_hard(&self, key: &SiteKey, nodes: u64) -> bool {
        let has_failed = |it: &Searched| it.fights.is_none() && it.nodes >= nodes;
        self.searched.iter().any(|(earlier, it)| has_failed(it) && key.is_as_hard_as(earlier))
    }
}

fn is_guessed_seki(fight: &SolvedFight) -> bool {
    fight.verdict().is_seki() && !fight.finding.is_proved()
}

fn killer(fight: &SolvedFight) -> Option<Colour> {
    if let Verdict::Kills(side) = fight.verdict() { Some(side) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White fills Black's outside liberties, one in each position.
    #[test]
    fn a_race_that_was_too_hard_waits_until_it_has_two_empty_points_fewer() {
        let race = |top: &str| {
            let board: Board = format!("OOOOOOXXX/{top}OOXXX/XXXXXOO.X/OOOOXXO.X").parse().unwrap();
            let stones = board
                .whole_chains(&["A2", "F2"].map(|it| it.parse().unwrap()).into_iter().collect());
            (Site::of(&board, &stones).key(&board), board)
        };
        let mut solver = FightSolver::new(Default::default());
        let (key, board) = race("....");
        solver.searched.insert(key, Searched { board, fights: None, nodes: 4_000, played: None });
        let is_left = |top, nodes| solver.was_too_hard(&race(top).0, nodes);
        assert_eq!(
            [is_left("O...", 4_000), is_left("OO..", 4_000), is_left("O...", 8_000)],
            [true, false, false]
        );
    }
}
