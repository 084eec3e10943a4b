//! The next move of a game, which tells a scan for its history what is worth a proof.
//!
//! Most fights of a game are no seki and are played out well, and to prove them would take longer than all the
//! rest of its history. So a guess comes first. It makes a site *routine*, or else a *suspect*.

use goseki_dfpn::Budget;
use goseki_go::{ByColour, Colour, Move, Point, PointSet};
use goseki_life::{Inquiry, Outcome, Setting, Turn};

use super::effort;
use super::filter::{self, Sign};
use super::site::Site;
use super::solved::SolvedFight;
use super::solver::{FightSolver, Solved};
use crate::walk::{Place, Walk, is_loss};

pub(super) struct NextMove {
    stone: Option<(Colour, Point)>,
    /// The sites in which it seems to lose something.
    suspects: Vec<Site>,
    /// Those in which it seems to take a chance that the opponent has left, each with what that gets.
    taken: Vec<(Site, Outcome)>,
}

impl NextMove {
    /// The move, if it is on one of a site's points.
    pub fn played_in(&self, site: &Site) -> Option<(Colour, Point)> {
        self.stone.filter(|it| site.points().contains(it.1))
    }

    /// Whether a site is worth a look. A mere race can wait until it is played in.
    pub fn is_worth_a_look(&self, site: &Site, sign: Sign) -> bool {
        sign >= Sign::Inside || self.played_in(site).is_some()
    }

    /// The nodes for each guess at a site that is no seki.
    pub fn nodes_for_a_guess(&self, site: &Site) -> u64 {
        self.played_in(site).map_or(effort::RACE_IN_HISTORY, |_| effort::RACE_BEFORE_A_MOVE)
    }

    /// Whether no seki is `expected` in a site, and the move is elsewhere or seems to lose nothing. Notes a suspect,
    /// and a chance that is taken.
    pub fn is_routine(
        &mut self,
        inquiry: &mut Inquiry,
        site: &Site,
        expected: ByColour<Outcome>,
    ) -> bool {
        let has_seki = Colour::BOTH.iter().any(|&side| expected[side] == Outcome::Seki);
        let Some((side, point)) = self.played_in(site) else { return !has_seki };
        let is_inside = inquiry.frame.area().contains(point);
        let turn = Turn::first(side).then(if is_inside { Move::Play(point) } else { Move::Pass });
        let after =
            inquiry.capped(effort::RACE_IN_HISTORY, |it| it.classify(&turn, expected[side]));
        let loses = after.found().map(|it| is_loss([expected[side], it.outcome()], side));
        if loses == Some(true) && is_inside && !self.suspects.contains(site) {
            self.suspects.push(site.clone());
        }
        let is_routine = loses == Some(false) && !has_seki;
        if is_routine && is_loss([expected[!side], expected[side]], !side) {
            self.taken.push((site.clone(), expected[side]));
        }
        is_routine
    }
}

impl FightSolver {
    /// The fights of the `wanted` stones before a move of the game, but for the routine ones. Each gets a
    /// short search, and a suspect a longer one.
    pub(super) fn fights_before(
        &mut self,
        (walk, index): (&Walk, usize),
        wanted: PointSet,
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        let stone = walk.step(index).and_then(|it| Some((it.player, it.played.point()?)));
        self.next_move = Some(NextMove { stone, suspects: Vec::new(), taken: Vec::new() });
        let setting = &walk.without_ko(index);
        let mut fights =
            budget.share(effort::STEP, |part| self.fights_among(setting, wanted, part));
        let Some(NextMove { mut suspects, taken, .. }) = self.next_move.take() else {
            return fights;
        };
        for (site, outcome) in taken {
            if !suspects.contains(&site)
                && self.was_given((walk, index), (&site, outcome), budget) == Some(true)
            {
                suspects.push(site);
            }
        }
        for site in suspects {
            if !fights
                .iter()
                .any(|it| it.finding.is_proved() && it.stones().intersects(&site.stones()))
            {
                let nodes = self.deepest;
                fights.extend(budget.share(effort::STEP, |part| {
                    part.capped(nodes, |part| self.prove_suspect(setting, &site, part))
                }));
            }
        }
        fights
    }

    /// Whether the last move was played in the fight, and seems to have lost something by leaving this outcome.
    /// Before that move the stones need not have looked like a race, so no scan may have read them.
    fn was_given(
        &mut self,
        (walk, index): (&Walk, usize),
        (site, outcome): (&Site, Outcome),
        budget: &mut Budget,
    ) -> Option<bool> {
        let last = walk.step(index.checked_sub(1)?)?;
        if !filter::has_racers(site) || walk.place(last, &site.stones(), None) != Place::InFight {
            return Some(false);
        }
        let before = walk.without_ko(last.at);
        let site = site.moved(&walk.positions[index].board, &before.board)?;
        let frame = site.likely_frame(&site.first_frame(&before)?);
        let best = |it: &mut Inquiry| it.classify(&Turn::first(last.player), outcome).found();
        let best = self.classifier.inquire(&frame, budget).capped(effort::RACE_IN_HISTORY, best)?;
        Some(is_loss([best.outcome(), outcome], last.player))
    }

    /// What the longer search makes of a guessed seki: proved fights, and guesses that are still sekis.
    pub(super) fn second_look(
        &mut self,
        setting: &Setting,
        site: &Site,
        budget: &mut Budget,
    ) -> Vec<SolvedFight> {
        let fights = budget.share(effort::STEP, |part| {
            self.fights_within(setting, site, effort::LIKELY_SEKI, part)
        });
        let stands = |it: &SolvedFight| it.is_followed() && it.dying_walls(setting).is_empty();
        fights.into_iter().flatten().filter(stands).collect()
    }

    fn prove_suspect(
        &mut self,
        setting: &Setting,
        site: &Site,
        budget: &mut Budget,
    ) -> Option<SolvedFight> {
        let is_shown = |it: &SolvedFight| filter::is_shown(&setting.board, it);
        let frame = site.first_frame(setting)?;
        let Solved::Fight(fight) =
            self.solve(&frame, (site, PointSet::EMPTY), &is_shown, u64::MAX, budget)
        else {
            return None;
        };
        Some(*fight).filter(|it| {
            it.finding.is_proved() && is_shown(it) && it.dying_walls(setting).is_empty()
        })
    }
}
