//! Plays every defence that could matter against the winner's moves.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use goseki_go::{Colour, Move, PointSet};

use super::claim::{Claim, Strategy, Verified};
use super::rules::{Rules, State};
use super::status::Status;

/// Lines are followed this far, which bounds the stack.
const DEEPEST: usize = 250;
/// So many confirmed positions are remembered, which bounds the memory.
const MOST_REMEMBERED: usize = 110_000;

struct Replay<'a> {
    rules: Rules<'a>,
    strategy: &'a mut dyn Strategy,
    played: Vec<(Colour, Move)>,
    /// Each position of the line so far, with the number of moves before it.
    on_the_way: HashMap<u128, usize>,
    confirmed: HashMap<u128, PointSet>,
    positions: u64,
}

enum Failure {
    /// The winner's moves came back to the position after this many moves, with nothing gained.
    Circle(usize),
    Unfinished,
    Refuted(Vec<(Colour, Move)>),
}

pub fn verify(claim: &Claim, strategy: &mut dyn Strategy) -> Verified {
    let rules = Rules::new(claim);
    let Some(start) = rules.start() else { return Verified::Refuted(claim.played.to_vec()) };
    let (played, on_the_way, confirmed) = (claim.played.to_vec(), HashMap::new(), HashMap::new());
    let mut replay = Replay { rules, strategy, played, on_the_way, confirmed, positions: 0 };
    match replay.check(&start, claim.first_moves) {
        Ok(_) => Verified::Confirmed { positions: replay.positions },
        Err(Failure::Circle(_) | Failure::Unfinished) => Verified::Unfinished,
        Err(Failure::Refuted(line)) => Verified::Refuted(line),
    }
}

fn digest(state: &State) -> u128 {
    let mut hasher = DefaultHasher::new();
    state.hash(&mut hasher);
    let low = hasher.finish();
    hasher.write_u8(1);
    u128::from(hasher.finish()) << 64 | u128::from(low)
}

impl Replay<'_> {
    /// Confirms that the winner wins, and gives the zone of that win.
    fn check(&mut self, state: &State, allowed: Option<PointSet>) -> Result<PointSet, Failure> {
        let (key, claim) = (digest(state), self.rules.claim);
        if let Some(&zone) = self.confirmed.get(&key) {
            return Ok(zone);
        }
        self.positions += 1;
        let status = Status::new(&self.rules, state);
        if let Some(zone) = status.win() {
            // A guard closes its lane only if the loser is not in it yet.
            let guarded = claim.lanes.iter().filter(|[_, guard]| zone.contains(*guard));
            let zone = zone | guarded.map(|&[mouth, _]| mouth).collect();
            // A zone records stones but not ko bans, so with bans the whole area matters.
            return Ok(if claim.threats.passes_for_ko { claim.area } else { zone });
        }
        if status.is_lost() {
            return Err(Failure::Refuted(self.played.clone()));
        }
        let holds = status.holder() == claim.winner;
        // If the first move is restricted, a later return to the first position is no repetition.
        if let Some(&since) = self.on_the_way.get(&key) {
            let is_cycle =
                claim.wins_cycles && self.played[since..].iter().all(|it| it.1 != Move::Pass);
            let wins = if is_cycle { claim.side == claim.winner } else { holds };
            return if wins { Ok(claim.area) } else { Err(Failure::Circle(since)) };
        }
        self.on_the_way.extend(allowed.is_none().then_some((key, self.played.len())));
        if !self.strategy.may_go_on() || self.played.len() > claim.played.len() + DEEPEST {
            return Err(Failure::Unfinished);
        }
        let zone = if state.to_play == claim.winner {
            self.follow(state, allowed, !holds && state.ko.is_none() && !state.is_removable)
        } else {
            let can_pass_back =
                holds && state.ko.is_none() && !state.is_removable && allowed.is_none();
            let kept = can_pass_back.then(|| status.to_keep());
            self.resist(state, allowed.unwrap_or(claim.area), kept)
        };
        self.on_the_way.remove(&key);
        let zone = zone?;
        if self.confirmed.len() == MOST_REMEMBERED {
            self.confirmed.clear();
        }
        // Another way to this position may have a pass in it, and make its repetition no cycle.
        if !claim.wins_cycles || zone != claim.area {
            self.confirmed.insert(key, zone);
        }
        Ok(zone)
    }

    fn check_after(&mut self, mover: Colour, by: Move, next: &State) -> Result<PointSet, Failure> {
        self.played.push((mover, by));
        let zone = self.check(next, None);
        self.played.pop();
        zone
    }

    /// Plays the winner's move. A move that keeps the win need not bring it nearer, so if one leads round
    /// a circle, the winner may try another.
    fn follow(
        &mut self,
        state: &State,
        allowed: Option<PointSet>,
        must_press: bool,
    ) -> Result<PointSet, Failure> {
        let (mut tried, mut earliest) = (Vec::new(), None);
        let (by, next, after) = loop {
            let Some(by) = self.strategy.reply(&self.played, must_press, &tried) else {
                return Err(earliest.map_or(Failure::Unfinished, Failure::Circle));
            };
            let is_allowed =
                by.point().zip(allowed).is_none_or(|(point, allowed)| allowed.contains(point));
            let Some(next) = self.rules.after(state, by).filter(|_| is_allowed) else {
                return Err(Failure::Refuted([&self.played[..], &[(state.to_play, by)]].concat()));
            };
            match self.check_after(state.to_play, by, &next) {
                Err(Failure::Circle(since)) if since <= self.played.len() => {
                    earliest = Some(since.min(earliest.unwrap_or(since)));
                }
                after => break (by, next, after?),
            }
            tried.push(by);
        };
        let Move::Play(point) = by else { return Ok(after) };
        // While ko threats can be removed, a pass cannot stand in for this move: it might remove
        // them. So the point belongs to the zone.
        let after = if state.is_removable { after | point.into() } else { after };
        Ok(self.rules.before(state, point, &next, after).unwrap_or(after))
    }

    /// Plays the loser's moves. Once a pass is refuted, each move outside the zone of that
    /// refutation fails in the same way, and needs no replay.
    ///
    /// `kept` is `Some` if the winner wins by answering every pass with a pass. If it also holds
    /// the points that the winner must keep, a move outside those and outside every refutation's
    /// zone is as harmless as a pass.
    fn resist(
        &mut self,
        state: &State,
        allowed: PointSet,
        mut kept: Option<Option<PointSet>>,
    ) -> Result<PointSet, Failure> {
        let (loser, area) = (state.to_play, self.rules.claim.area);
        let closed =
            |rules: &Rules, zone: PointSet| rules.with_chains(state, !loser, zone, &zone, None);
        let mut untried = self.rules.empty(state) & allowed;
        let (mut zone, mut must_play) = (PointSet::EMPTY, None);
        if kept.is_none()
            && let Some(next) = self.rules.after(state, Move::Pass)
        {
            let after = self.check_after(loser, Move::Pass, &next)?;
            zone = closed(&self.rules, after);
            // A pass that gives up the ko threats stands for no other move. The winner waits on after those.
            if state.is_waiting && loser == self.rules.claim.threats.holder {
                kept = Some(Some(zone));
            } else {
                must_play = Some(zone);
            }
        }
        loop {
            let open = must_play
                .unwrap_or_else(|| closed(&self.rules, zone | kept.flatten().unwrap_or(area)));
            let Some(point) = (untried & open).first() else {
                return Ok(closed(&self.rules, zone | open));
            };
            untried.remove(point);
            let Some(next) = self.rules.after(state, Move::Play(point)) else {
                zone = self.rules.with_suicide(state, zone, point);
                continue;
            };
            let after = self.check_after(loser, Move::Play(point), &next)?;
            zone |= self.rules.before(state, point, &next, after).unwrap_or_else(|| {
                let refutes_a_pass = closed(&self.rules, after);
                must_play = Some(must_play.unwrap_or(area) & refutes_a_pass);
                refutes_a_pass
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use goseki_go::{Board, Point};

    use super::*;
    use crate::{Aim, Threats};

    /// It passes first if it may, and otherwise takes the first empty one of its points.
    struct Idler<'a>(&'a Board, &'a [Point]);

    impl Strategy for Idler<'_> {
        fn reply(&mut self, played: &[(Colour, Move)], _: bool, tried: &[Move]) -> Option<Move> {
            let mut board = self.0.clone();
            for (colour, point) in played.iter().filter_map(|&(it, by)| Some((it, by.point()?))) {
                board.play(colour, point).unwrap();
            }
            let empty = self.1.iter().copied().filter(|&it| board.get(it).is_none());
            [Move::Pass].into_iter().chain(empty.map(Move::Play)).find(|it| !tried.contains(it))
        }

        fn may_go_on(&mut self) -> bool {
            true
        }
    }

    #[test]
    fn a_move_that_leads_round_a_circle_is_taken_back_and_proves_nothing() {
        let board: Board = "XXXXX/OOOOX/...OX".parse().unwrap();
        let (walls, white) = (board.stones(Colour::Black), board.stones(Colour::White));
        let threats =
            Threats { holder: Colour::White, count: 0, is_removable: false, passes_for_ko: false };
        let claim = Claim {
            board: &board,
            area: board.size().points() - walls,
            walls,
            lanes: Vec::new(),
            winner: Colour::Black,
            side: Colour::Black,
            aim: Aim::Kill,
            targets: &[white],
            counted: &[],
            threats,
            wins_cycles: false,
            captors_live: false,
            ko: None,
            played: &[],
            to_play: Colour::Black,
            first_moves: None,
        };
        let eye: [Point; 3] = ["B1", "A1", "C1"].map(|it| it.parse().unwrap());
        let result = |points: &[Point]| verify(&claim, &mut Idler(&board, points));
        assert!(matches!(result(&eye), Verified::Confirmed { .. }));
        assert_eq!(result(&[]), Verified::Unfinished);
    }
}
