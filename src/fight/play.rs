//! A fight played out on the real board, by yes-or-no questions to the life-and-death search.

use super::attack::Attack;
use super::judge::{Referee, Turn};
use super::site::{Site, stones_of};
use super::{Level, Outcome};
use crate::Budget;
use crate::go::{Board, ByColour, Colour, Move, PointSet, Rules};
use crate::life::{Aim, Need, Question, Reader, Scene, THREATS, Threats};

/// Whether an attack works.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Works {
    Yes,
    ByKo,
    No,
}

pub(super) struct Play<'a> {
    reader: &'a mut Reader,
    pub scene: Scene<'a>,
    pub site: &'a Site,
    /// Whether a question that is still open after a share of the budget counts as answered by no.
    /// What can be done is found far sooner than what cannot is ruled out.
    pub is_guessing: bool,
    rules: Rules,
    killing: ByColour<Attack>,
    exchanges: ByColour<Vec<Attack>>,
}

impl<'a> Play<'a> {
    pub fn new(reader: &'a mut Reader, board: &'a Board, site: &'a Site, rules: Rules) -> Self {
        let area =
            site.points() | stones_of(site.members.iter().filter(|member| member.is_small()));
        Self {
            reader,
            scene: Scene { board, area, walls: site.walls(board), ko: None },
            site,
            is_guessing: false,
            rules,
            killing: ByColour::from_fn(|side| Attack::killing(site, side)),
            exchanges: ByColour::from_fn(|side| Attack::exchanges(site, side)),
        }
    }

    /// Where every chain is long, and frees every enemy chain when it is taken, and there is no
    /// room for a throw-in, the first capture ends the fight.
    pub fn level(&self) -> Level {
        let empty = self.site.points();
        let has_room = empty.components().any(|space| space.len() > 1);
        let frees_all = self.site.pairs().all(|(black, white)| black.touches(white));
        if self.scene.area == empty && frees_all && !has_room {
            Level::FirstCapture
        } else {
            Level::FullSearch
        }
    }

    fn ask(&mut self, question: Question, turn: Turn<'_>, budget: &mut Budget) -> Option<bool> {
        let mut reading = self.reader.pose(&self.scene, &question).ok()?;
        if self.is_guessing {
            let answer =
                budget.share(0.125, |part| reading.succeeds(turn.played, turn.to_play, part));
            return Some(answer == Some(true));
        }
        reading.succeeds(turn.played, turn.to_play, budget)
    }

    /// Best play for a question. A kill is shown as far as the decisive capture.
    fn line_of(&mut self, question: Question, turn: Turn<'_>, budget: &mut Budget) -> Vec<Move> {
        let Ok(mut reading) = self.reader.pose(&self.scene, &question) else { return Vec::new() };
        let mut line = reading.line(turn.played, turn.to_play, budget);
        drop(reading);
        let is_exchange =
            self.exchanges[question.side].iter().any(|attack| attack.aim() == question.aim);
        if let Aim::Capture { targets, .. } = question.aim
            && !is_exchange
        {
            let decisive = self.captures(turn, &line).position(|taken| taken.intersects(&targets));
            line.truncate(
                decisive.map_or(line.len(), |at| (at + 1).saturating_sub(turn.played.len())),
            );
        }
        line
    }

    /// The stones taken by each of the turn's moves, and then by each of the line's.
    fn captures(&self, turn: Turn<'_>, line: &[Move]) -> impl Iterator<Item = PointSet> {
        let mut board = self.scene.board.clone();
        let movers = [turn.to_play, !turn.to_play].into_iter().cycle();
        turn.played.iter().copied().chain(movers.zip(line.iter().copied())).map(
            move |(mover, step)| {
                step.point().map_or(PointSet::EMPTY, |point| board.force(mover, point)[!mover])
            },
        )
    }

    /// The ko threats that `side` must overcome for its success to be no ko.
    fn against(&self, side: Colour) -> Threats {
        if self.rules.counts_area() {
            Threats::Held(!side, THREATS)
        } else {
            Threats::Removable(THREATS)
        }
    }

    /// Whether some of a side's `stones` can live without a seki, and without winning a ko.
    pub fn lives(
        &mut self,
        side: Colour,
        stones: PointSet,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<bool> {
        if stones.is_empty() {
            return Some(false);
        }
        self.ask(
            Question { side, aim: Aim::Live { stones }, threats: self.against(side) },
            turn,
            budget,
        )
    }

    /// Whether the opponent of `owner` can take some of `stones` with no ko threats, and keep `keep`.
    pub fn is_taken(
        &mut self,
        owner: Colour,
        stones: PointSet,
        keep: PointSet,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<bool> {
        let aim = Aim::Capture { targets: stones, need: Need::Any, keep };
        self.ask(Question { side: !owner, aim, threats: Threats::None }, turn, budget)
    }

    fn leaders(&self, side: Colour) -> PointSet {
        stones_of(self.site.leaders(side))
    }

    pub fn succeeds(
        &mut self,
        side: Colour,
        attack: &Attack,
        threats: Threats,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<bool> {
        let life = Question { side, aim: Aim::Live { stones: self.leaders(side) }, threats };
        Some(
            !attack.targets.is_empty()
                && self.ask(Question { side, aim: attack.aim(), threats }, turn, budget)?
                && (!attack.must_live || attack.keep.is_empty() || self.ask(life, turn, budget)?),
        )
    }

    fn kills(&mut self, side: Colour, turn: Turn<'_>, budget: &mut Budget) -> Option<Works> {
        let attack = self.killing[side];
        Some(if !self.succeeds(side, &attack, Threats::Held(side, THREATS), turn, budget)? {
            Works::No
        } else if self.succeeds(side, &attack, self.against(side), turn, budget)? {
            Works::Yes
        } else {
            Works::ByKo
        })
    }

    /// Whether a side kills only because the rules let it remove the ko threats first.
    pub fn kills_by_rule(
        &mut self,
        side: Colour,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<bool> {
        let (attack, threats) = (self.killing[side], Threats::Held(!side, THREATS));
        Some(!self.rules.counts_area() && !self.succeeds(side, &attack, threats, turn, budget)?)
    }

    /// Whether nobody can kill or live when there are no ko threats, as at the end of a game.
    pub fn stands_without_threats(&mut self, budget: &mut Budget) -> Option<bool> {
        for side in Colour::BOTH {
            let (attack, turn) = (self.killing[side], Turn::first(side));
            if self.succeeds(side, &attack, Threats::None, turn, budget)?
                || self.lives(side, self.leaders(side), turn, budget)?
            {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The cheapest exchange that works for a side, if one does.
    fn exchange(
        &mut self,
        side: Colour,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<Option<Attack>> {
        for attack in self.exchanges[side].clone() {
            if self.succeeds(side, &attack, self.against(side), turn, budget)? {
                return Some(Some(attack));
            }
        }
        Some(None)
    }

    /// The capture of a lesser chain, which is a kill when the capturer lives by it.
    fn lesser_capture(&self, side: Colour) -> Question {
        let targets = stones_of(self.site.side(!side).filter(|member| member.size() > 2));
        let aim = Aim::Capture { targets, need: Need::Any, keep: self.leaders(side) };
        Question { side, aim, threats: self.against(side) }
    }

    /// Whether a side can live only by giving up as many stones as it could take. Here Black can
    /// play `a` and capture the two white stones, but White throws in at `b` and takes two back, so
    /// the corner stands as a seki:
    ///
    /// ```text
    /// O X . X O . |
    /// O X b X a O |
    /// O O X X X X |
    /// ```
    fn life_costs_too_much(
        &mut self,
        side: Colour,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<bool> {
        let (site, leaders) = (self.site, self.leaders(side));
        let prize = site.stones_of(!side).len();
        if prize == 0 || (site.stones_of(side) - leaders).len() < prize {
            return Some(false);
        }
        let mut cost = 0;
        for stones in site
            .side(side)
            .map(|member| member.chain.stones)
            .filter(|stones| !stones.intersects(&leaders))
        {
            if !self.lives(side, stones, turn, budget)?
                && !self.is_taken(side, stones, PointSet::EMPTY, turn, budget)?
            {
                cost += stones.len();
            }
        }
        Some(cost >= prize)
    }

    /// The side that lives without a seki, if one does; the side to move if both do.
    pub fn survivor(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<Option<Colour>> {
        for side in [turn.to_play, !turn.to_play] {
            if self.lives(side, self.leaders(side), turn, budget)?
                && !self.life_costs_too_much(side, turn, budget)?
            {
                return Some(Some(side));
            }
        }
        Some(None)
    }

    /// The question whose best play leads to the outcome.
    fn question_for(
        &mut self,
        outcome: Outcome,
        turn: Turn<'_>,
        budget: &mut Budget,
    ) -> Option<Question> {
        let killing =
            |play: &Self, side, threats| Question { side, aim: play.killing[side].aim(), threats };
        Some(match outcome {
            Outcome::Kill(side) if self.kills(side, turn, budget)? == Works::Yes => {
                killing(self, side, self.against(side))
            }
            Outcome::Kill(side) => self.lesser_capture(side),
            Outcome::Exchange(side) => {
                let aim = self.exchange(side, turn, budget)??.aim();
                Question { side, aim, threats: self.against(side) }
            }
            Outcome::Ko => {
                let is_mover = self.kills(turn.to_play, turn, budget)? == Works::ByKo;
                let side = if is_mover { turn.to_play } else { !turn.to_play };
                // The mover must hold the threats, or its line would show it giving up.
                killing(self, side, Threats::Held(turn.to_play, THREATS))
            }
            Outcome::Life => {
                let side = self.survivor(turn, budget)??;
                Question {
                    side,
                    aim: Aim::Live { stones: self.leaders(side) },
                    threats: self.against(side),
                }
            }
            Outcome::Seki | Outcome::Unknown => return None,
        })
    }
}

impl Referee for Play<'_> {
    fn outcome(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<Outcome> {
        let sides = [turn.to_play, !turn.to_play];
        let mut is_ko = false;
        for side in sides {
            match self.kills(side, turn, budget)? {
                Works::Yes => return Some(Outcome::Kill(side)),
                Works::ByKo => is_ko = true,
                Works::No => {}
            }
        }
        if is_ko {
            return Some(Outcome::Ko);
        }
        for side in sides {
            if self.exchange(side, turn, budget)?.is_some() {
                return Some(Outcome::Exchange(side));
            }
        }
        Some(match self.survivor(turn, budget)? {
            Some(side) if self.ask(self.lesser_capture(side), turn, budget)? => Outcome::Kill(side),
            Some(_) => Outcome::Life,
            None => Outcome::Seki,
        })
    }

    fn is_seki(&mut self, turn: Turn<'_>, budget: &mut Budget) -> Option<bool> {
        // After a move in a seki, the side to move nearly always kills, and needs no ko for it.
        let (side, attack) = (turn.to_play, self.killing[turn.to_play]);
        Some(
            !self.succeeds(side, &attack, Threats::None, turn, budget)?
                && self.outcome(turn, budget)? == Outcome::Seki,
        )
    }

    fn exchanged(&mut self, turn: Turn<'_>, side: Colour, budget: &mut Budget) -> Option<PointSet> {
        let attack = self.exchange(side, turn, budget)??;
        let line = self.line(turn, Outcome::Exchange(side), budget);
        let taken = PointSet::union(self.captures(turn, &line)) & attack.targets;
        (!taken.is_empty()).then_some(attack.offered | taken)
    }

    fn line(&mut self, turn: Turn<'_>, outcome: Outcome, budget: &mut Budget) -> Vec<Move> {
        let question = self.question_for(outcome, turn, budget);
        question.map_or_else(Vec::new, |question| self.line_of(question, turn, budget))
    }
}
