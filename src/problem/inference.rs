//! Works out which problem a diagram sets. A *reading* is a choice of stones at stake and of a
//! goal. The likeliest readings are tried in turn, until one is found in which moving first gains
//! something.
//!
//! Each is tried in a frame for guesses, in steps that do not depend on the budget. So a larger
//! budget takes the same steps, and ends at the same problem unless it proves that nothing is
//! gained there.
//!
//! In an open diagram a sketch by the network has a say too. Where the stones of a reading look
//! safe and no search shows otherwise, the question is the sketch's: the stones whose fate the
//! first move changes most.

use goseki_dfpn::Budget;
use goseki_go::{Colour, Move, PointSet};
use goseki_life::{Classifier, Estimates, Frames, Need, Outcome, Partial, Proof, Setting, Turn};

use super::doubt::is_game;
use super::effort;
use super::guess::{Guess, hope, left_behind};
use super::options::Options;
use super::posed::Problem;
use super::sketch::Sketch;
use super::stakes::Stakes;

/// Fewer stones than this can be captured from nearly any group, so a diagram is not about that.
const TRIFLE: usize = 3;
/// A board with more stones is a game, where some few stones can always be captured or saved.
const DIAGRAM: usize = 60;
/// With at most so many empty points, a search is quicker than a sketch and comes first.
const NARROW: usize = 12;

enum Chosen {
    Read(Guess),
    /// Its proof has had all the budget, and no other guess overrules it.
    Sketched(Guess),
}

pub(super) struct Inference<'a> {
    pub classifier: &'a mut Classifier,
    pub setting: Setting,
    pub to_play: Colour,
    pub options: &'a Options,
    pub sketch: Option<Sketch>,
    /// What the unfinished proofs have shown of each reading.
    pub partials: Vec<(Stakes, Partial)>,
    /// The readings whose kill has been tested with room to crawl.
    pub doubted: Vec<Stakes>,
}

impl Inference<'_> {
    /// The reading that a diagram most likely means, with its proof if the budget allows one. `None` if
    /// each is too large to search.
    pub fn answer(&mut self, candidates: &[Stakes], budget: &mut Budget) -> Option<Guess> {
        self.classifier.open_poll(self.to_play);
        let (guess, poll) = (self.likeliest(candidates, budget), self.classifier.close_poll());
        let Some(Guess { proof: None, problem: Problem { stakes, .. }, .. }) = guess else {
            return guess;
        };
        let partials = self.partials.iter().filter(|it| it.0 == stakes);
        let polled = guess?.polled(&poll?, self.classifier);
        Some(partials.fold(polled, |guess, it| guess.amended(&it.1)))
    }

    /// The proof of a problem, if the budget allows one.
    fn proof(
        &mut self,
        problem: &Problem,
        expected: Outcome,
        budget: &mut Budget,
    ) -> Option<Proof> {
        let mut inquiry = self.classifier.inquire(&problem.frame, budget);
        let found = inquiry.classify_in_part(&Turn::first(self.to_play), expected);
        found.map_err(|it| self.partials.push((problem.stakes, it))).ok()?.proved()
    }

    fn likeliest(&mut self, candidates: &[Stakes], budget: &mut Budget) -> Option<Guess> {
        let first = self.pose(*candidates.first()?);
        let is_open = self.is_bare() && first.as_ref().is_none_or(|it| it.frame != it.likely);
        let is_wide =
            first.is_none_or(|it| (it.likely.area() & self.setting.board.empty()).len() > NARROW);
        self.sketch =
            (is_open && is_wide).then(|| Sketch::new(&self.setting, self.to_play, budget));
        let guess = match self.choose(candidates, budget)? {
            Chosen::Sketched(guess) => return Some(guess),
            Chosen::Read(guess) => guess,
        };
        if let Some(outcome) = guess.outcome.filter(|_| guess.found.is_some())
            && let Some(crawled) = self.crawled_out(&guess.problem, outcome, budget)
        {
            return Some(crawled);
        }
        let nodes = effort::FIRST_PROOF + 3 * budget.spent();
        let mut guess = budget.capped(nodes, |part| self.prove(guess, part));
        if guess.proof.is_none() && !budget.is_spent() {
            // An estimate often overlooks a ko that a search has found.
            let is_ko = guess.found.is_some() && guess.is_ko();
            let wide = self.widen(&guess.problem, budget);
            guess = wide.filter(|it| !is_ko || it.play().is_some() || it.is_ko()).unwrap_or(guess);
        }
        // A seki that needs no move is a fair answer.
        if is_open && guess.is_idle && guess.outcome != Some(Outcome::Seki) {
            self.sketch.get_or_insert_with(|| Sketch::new(&self.setting, self.to_play, budget));
            if let Some(sketched) = self.sketched(Some(&guess), budget) {
                return Some(sketched);
            }
        }
        Some(self.prove(guess, budget))
    }

    /// The answer for a group that seems to die only because the frame for guesses stops its crawl, as the
    /// tripod does. A reading is tested once, when its `guessed` kill has taken long enough to be doubted. The
    /// proof of its life has all the nodes, unless it fails.
    fn crawled_out(
        &mut self,
        problem: &Problem,
        guessed: Outcome,
        budget: &mut Budget,
    ) -> Option<Guess> {
        let is_kill =
            guessed == Outcome::Kill(self.to_play) && problem.defender() == Some(!self.to_play);
        if !is_kill
            || budget.spent() < effort::DOUBTED_KILL
            || self.doubted.contains(&problem.stakes)
        {
            return None;
        }
        self.doubted.push(problem.stakes);
        let (frame, spent) = (problem.frame.likely_with_room_to_crawl()?, budget.spent());
        let turn = Turn::first(self.to_play);
        let mut estimates = Estimates::new(&frame, turn.clone());
        for part in effort::CRAWL_PARTS {
            self.classifier.inquire(&frame, budget).estimate(&mut estimates, spent / part);
            if estimates.is_hopeful() {
                return None;
            }
        }
        let (outcome, line) = estimates.hopeless()?;
        loop {
            let (proof, is_cut) = budget.capped(effort::CRAWL_PROOF, |it| {
                (self.proof(problem, outcome, it), it.is_spent())
            });
            if let Some(proof) = proof {
                return Some(Guess::of_proof(problem, (self.classifier, budget), proof));
            }
            if !is_cut || !self.classifier.inquire(&problem.frame, budget).may_live(&turn) {
                return None;
            }
            if budget.is_spent() {
                return Some(Guess::unread(problem.clone(), Some(outcome), line.to_vec()));
            }
        }
    }

    /// The same guess with its proof, if the budget allows one.
    fn prove(&mut self, guess: Guess, budget: &mut Budget) -> Guess {
        let Some(outcome) = guess.outcome.filter(|_| guess.proof.is_none() && !budget.is_spent())
        else {
            return guess;
        };
        match self.proof(&guess.problem, outcome, budget) {
            Some(proof) => Guess {
                is_idle: guess.is_idle || proof.best().is_none(),
                proof: Some(proof),
                ..guess
            },
            None => guess,
        }
    }

    /// The first reading in which moving first gains something, or else the first of all. `None` if
    /// each is too large to search.
    fn choose(&mut self, candidates: &[Stakes], budget: &mut Budget) -> Option<Chosen> {
        let mut idle: Option<Guess> = None;
        let is_diagram = self.setting.board.occupied().len() <= DIAGRAM;
        for (index, &stakes) in candidates.iter().enumerate() {
            // A seki that needs no move is a fair answer, even if a few of its stones could be
            // captured.
            let is_lesser = stakes.goal(self.to_play).need() != Need::Some;
            let is_seki = idle.as_ref().is_some_and(|it| it.outcome == Some(Outcome::Seki));
            let is_trifle =
                stakes.stones().len() < TRIFLE && idle.as_ref().is_some_and(Guess::is_hopeless);
            // Stones inside that seki stand or fall with it.
            let is_inside =
                |it: &Guess| is_seki && stakes.stones().is_subset(&it.problem.likely.area());
            let is_told = is_trifle || idle.as_ref().is_some_and(is_inside);
            if if is_lesser { is_seki || !is_diagram && idle.is_some() } else { is_told } {
                continue;
            }
            let mut answered = None;
            if !self.is_in_doubt(stakes, budget) {
                // Such a reading stands only if a search answers it, and tells what the natural
                // move does there.
                let (guess, is_cut) =
                    budget.capped(effort::UNDOUBTED, |it| (self.read(stakes, it), it.is_spent()));
                let is_clear = guess
                    .as_ref()
                    .zip(self.natural())
                    .is_some_and(|(it, by)| it.is_idle || self.keeps(it, by, budget).is_some());
                if !is_clear && let Some(sketched) = self.sketched(idle.as_ref(), budget) {
                    return Some(Chosen::Sketched(sketched));
                }
                answered = guess.filter(|_| !is_cut);
            }
            let Some(guess) = answered.or_else(|| self.read(stakes, budget)) else { continue };
            if candidates.len() == 1 || !guess.is_idle {
                if guess.outcome.is_none() {
                    return Some(Chosen::Read(idle.unwrap_or(guess)));
                }
                let others = &candidates[index + 1..];
                let largest =
                    budget.capped(effort::OTHER_FIGHTS, |it| self.largest(guess, others, it));
                return Some(Chosen::Read(largest));
            }
            if let Some(wide) = self
                .widen(&guess.problem, budget)
                .filter(|it| !it.is_idle && it.outcome != guess.outcome)
            {
                return Some(Chosen::Read(wide));
            }
            if let Some(proved) = self.overturn(&guess, budget) {
                return Some(Chosen::Read(proved));
            }
            idle.get_or_insert(guess);
            if budget.is_spent() {
                break;
            }
        }
        idle.map(Chosen::Read)
    }

    /// Whether it is a diagram, and neither the user nor the author has said what it asks.
    pub fn is_bare(&self) -> bool {
        let Options { goal, targets, marked, region, area, .. } = self.options;
        goal.is_none()
            && (*targets | *marked).is_empty()
            && region.or(*area).is_none()
            && !is_game(&self.setting.board)
    }

    fn is_in_doubt(&mut self, stakes: Stakes, budget: &mut Budget) -> bool {
        self.sketch.as_mut().is_none_or(|it| {
            it.doubts(stakes) || {
                it.deepen(budget);
                it.doubts(stakes)
            }
        })
    }

    /// Whether a first move gets the outcome of a reading, if searches tell.
    pub fn keeps(&mut self, guess: &Guess, by: Move, budget: &mut Budget) -> Option<bool> {
        let frame =
            if guess.found.is_some() { &guess.problem.likely } else { &guess.problem.frame };
        let (play, mut inquiry) = (guess.play()?, self.classifier.inquire(frame, budget));
        inquiry.capped(effort::OTHER_MOVE, |it| it.keeps(play, by))
    }

    /// The move that the network would play.
    pub fn natural(&self) -> Option<Move> {
        self.sketch.as_ref().map(|it| it.line()[0])
    }

    /// The first of the sketch's readings in which no proof shows that moving first gains nothing.
    /// A frame for guesses would shut in stones that are running, so without a proof the sketch
    /// gives the guess. It must be sure to do so for stones in which a search has seen no hope.
    fn sketched(&mut self, idle: Option<&Guess>, budget: &mut Budget) -> Option<Guess> {
        let sketch = self.sketch.as_mut().filter(|_| !budget.is_spent())?;
        sketch.deepen(budget);
        let (mut readings, line) = (sketch.readings(), sketch.line());
        let hopeless =
            idle.filter(|it| it.is_hopeless()).map_or(PointSet::EMPTY, |it| it.problem.targets());
        readings.retain(|it| {
            2 * (it.stones() & hopeless).len() <= hopeless.len() || sketch.gets(&it.stones())
        });
        // Nobody sets the capture of a stone or two by a group that dies all the same.
        if idle.is_some_and(|it| it.is_hopeless() && it.problem.defender() == Some(self.to_play)) {
            readings
                .retain(|it| it.stones().len() >= TRIFLE || it.defender() == Some(self.to_play));
        }
        readings.into_iter().filter(|_| line[0] != Move::Pass).find_map(|stakes| {
            let problem = self.pose(stakes)?;
            // The network knows no ko, so the frame for guesses has a say on that alone.
            let read = budget.capped(effort::UNDOUBTED, |it| self.guess(problem.clone(), it));
            let is_sketched = !read.is_ko();
            let (outcome, line) = match read.outcome {
                Some(ko) if read.is_ko() => (ko, read.line),
                _ => (hope(&problem), line.clone()),
            };
            let guess = match self.proof(&problem, outcome, budget) {
                Some(proof) => Guess::of_proof(&problem, (self.classifier, budget), proof),
                None => {
                    Guess { is_sketched, ..Guess::unread(problem.clone(), Some(outcome), line) }
                }
            };
            (!guess.is_idle).then_some(guess)
        })
    }

    /// A board that is played all over may have several fights. It asks about the one with the most
    /// stones, unless the user or the author has said which.
    fn largest(&mut self, mut guess: Guess, others: &[Stakes], budget: &mut Budget) -> Guess {
        if !self.options.marked.is_empty() || !is_game(&self.setting.board) {
            return guess;
        }
        for &stakes in others {
            let (stones, now) = (stakes.stones(), guess.problem.targets());
            let is_larger = stones.len() > now.len() && !stones.intersects(&now);
            if is_larger && stakes.goal(self.to_play).need() == Need::Some && !budget.is_spent() {
                let other = budget.capped(effort::OTHER_FIGHTS / 2, |part| self.read(stakes, part));
                guess = other.filter(|it| it.play().is_some() && !it.is_idle).unwrap_or(guess);
            }
        }
        guess
    }

    /// A proof that moving first does gain something, where the guess saw no hope only because of
    /// how it shared out the rim.
    fn overturn(&mut self, guess: &Guess, budget: &mut Budget) -> Option<Guess> {
        let expected = guess.outcome.filter(|_| guess.is_hopeless())?;
        let proof = budget.capped(effort::WIDE_AREA, |it| self.proof(&guess.problem, expected, it));
        let proof = proof.filter(|it| it.best().is_some())?;
        Some(Guess::of_proof(&guess.problem, (self.classifier, budget), proof))
            .filter(|it| !it.is_idle)
    }

    /// The same reading in a wider area, unless that is no different.
    fn widen(&mut self, problem: &Problem, budget: &mut Budget) -> Option<Guess> {
        let likely = problem.frame.likely().filter(|it| it.area() != problem.likely.area())?;
        let wide = Problem { likely, ..problem.clone() };
        let guess =
            budget.capped(effort::WIDE_AREA + 3 * budget.spent(), |part| self.guess(wide, part));
        Some(guess).filter(|it| it.outcome.is_some())
    }

    pub fn pose(&self, stakes: Stakes) -> Option<Problem> {
        let (setting, stones, need) =
            (&self.setting, stakes.stones(), stakes.goal(self.to_play).need());
        let Frames { for_proofs: mut frame, for_guesses: mut likely } = match &self.options.area {
            Some(points) => Frames::within(setting, stones, need, points),
            None => Frames::round(setting, stones, need),
        }?;
        frame.first_moves = self.options.region.map(|points| (self.to_play, points));
        likely.first_moves = frame.first_moves;
        let (area, rim) = Default::default();
        Some(Problem { to_play: self.to_play, stakes, frame, likely, area, rim })
    }

    /// The guess for one reading. If the defender lives just by connecting a few stones out, the
    /// diagram is taken to be about the others.
    fn read(&mut self, stakes: Stakes, budget: &mut Budget) -> Option<Guess> {
        let problem = self.pose(stakes)?;
        let guess = self.guess(problem, budget);
        let is_inferred =
            self.options.targets.is_empty() && !stakes.stones().intersects(&self.options.marked);
        let (Stakes::Group { defender, need: need @ Need::Some, .. }, Some(stones), true) =
            (stakes, left_behind(&guess), is_inferred)
        else {
            return Some(guess);
        };
        let rest = self.read(Stakes::Group { defender, stones, need }, budget);
        Some(rest.filter(|rest| !rest.is_idle && rest.outcome.is_some()).unwrap_or(guess))
    }

    /// Searches for a guess, estimates and tries to prove in turn, until a search ends or the
    /// budget does.
    pub fn guess(&mut self, problem: Problem, budget: &mut Budget) -> Guess {
        let (frame, turn, natural) = (&problem.likely, Turn::first(self.to_play), self.natural());
        let (mut estimates, mut round) =
            (Estimates::new(frame, turn.clone()), effort::FIRST_ESTIMATE);
        // So that the shortest budget still gives a move.
        self.classifier.inquire(frame, &mut Budget::nodes(8)).estimate(&mut estimates, 8);
        let (mut expected, mut nodes) = (hope(&problem), effort::FIRST_LOOK);
        while !budget.is_spent() {
            let inquiry = &mut self.classifier.inquire(frame, budget);
            if let Some(found) = inquiry.capped(nodes, |it| it.classify(&turn, expected)).found() {
                let guess = Guess::of_play(&problem, inquiry, &found, natural);
                return Guess { found: Some(found), ..guess };
            }
            let before = inquiry.budget.spent();
            inquiry.estimate(&mut estimates, round);
            expected = estimates.likeliest().map_or(expected, |(outcome, _)| outcome);
            nodes = effort::SEARCHES_PER_ESTIMATE * round.max(inquiry.budget.spent() - before);
            if let Some(crawled) = self.crawled_out(&problem, expected, budget) {
                return crawled;
            }
            // The proof has its turn too, or it would never begin where the guess does not end.
            if problem.frame != *frame
                && let Some(proof) = budget.capped(nodes, |it| self.proof(&problem, expected, it))
            {
                return Guess::of_proof(&problem, (self.classifier, budget), proof);
            }
            round += round / 2;
        }
        let (outcome, line) = estimates.likeliest().unzip();
        let line = line.unwrap_or_default().to_vec();
        Guess::unread(problem, outcome, line)
    }
}
