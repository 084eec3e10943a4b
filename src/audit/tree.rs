//! An author's solution tree: its moves, and which of them are meant to be right.

use goseki_go::{Move, PointSet};
use goseki_life::kos;
use goseki_record::{NodeId, Position, Record};

use super::convention::{Convention, Mark, Remarks, Sign};
use super::status::{self, Worth};
use super::steps::{ROOT, Step, read_steps};
use super::transposition::transpositions;

/// The alternating moves that follow a position.
#[derive(Clone, Debug)]
pub(crate) struct AuthorTree {
    pub steps: Vec<Step>,
    pub conventions: Vec<Convention>,
}

impl AuthorTree {
    /// The tree from a position of the record, if the side to move has a move there.
    pub fn read(record: &Record, position: &Position, only: Option<Convention>) -> Option<Self> {
        let steps = read_steps(record, position, only);
        (steps.len() > 1).then(|| {
            let mut tree = Self { steps, conventions: Vec::new() };
            let statuses =
                tree.statuses(record).filter(|_| only.is_none_or(|it| it == Convention::Status));
            let is_plus =
                |step: &Step| step.sign.is_some_and(|it| it.convention == Convention::PlusComment);
            if statuses.is_some() || tree.steps.iter().any(is_plus) {
                let onward = transpositions(&tree.steps, position.to_play);
                tree.steps.iter_mut().zip(onward).for_each(|(step, it)| step.onward = it);
            }
            statuses.into_iter().for_each(|it| tree.sign_statuses(it));
            match only {
                Some(Convention::MainLine) => tree.sign_main_line(),
                Some(_) => {}
                None => tree.drop_idle_triangles(),
            }
            tree.list_conventions();
            tree.settle_marks();
            tree
        })
    }

    /// The first moves that the author gives this mark, in the author's order.
    pub fn first_moves(&self, mark: Mark) -> Vec<Move> {
        let next = self.steps[ROOT].children.iter().map(|&child| &self.steps[child]);
        next.filter(|step| step.mark == Some(mark)).map(|step| step.played).collect()
    }

    /// The moves that follow a step.
    pub fn moves_after(&self, id: usize) -> Vec<Move> {
        self.steps[id].children.iter().map(|&child| self.steps[child].played).collect()
    }

    /// The wrong first moves of which the author does not say that they are possible.
    pub fn refuted_first_moves(&self) -> impl Iterator<Item = Move> {
        let is_refuted =
            |&&id: &&usize| self.steps[id].mark == Some(Mark::Wrong) && !self.is_conceded(id);
        self.steps[ROOT].children.iter().filter(is_refuted).map(|&id| self.steps[id].played)
    }

    /// Whether the author calls this step or a line after it possible, though not the best.
    pub fn is_conceded(&self, id: usize) -> bool {
        self.subtree(id).any(|step| step.remarks.concession)
    }

    /// This step and all after it.
    pub fn subtree(&self, id: usize) -> impl Iterator<Item = &Step> {
        let mut pending = vec![id];
        std::iter::from_fn(move || {
            let step = &self.steps[pending.pop()?];
            pending.extend(&step.children);
            Some(step)
        })
    }

    /// The moves from the root to the end of each right line that goes on from this step.
    pub fn right_lines(&self, id: usize) -> Vec<Vec<Move>> {
        let right_after = |id: usize| {
            self.steps[id]
                .children
                .iter()
                .copied()
                .filter(|&it| self.steps[it].mark == Some(Mark::Right))
        };
        let (mut pending, mut lines) = (Vec::from_iter(right_after(id)), Vec::new());
        while let Some(id) = pending.pop() {
            let others = pending.len();
            pending.extend(self.steps[id].children.iter().flat_map(|&reply| right_after(reply)));
            lines.extend((pending.len() == others).then(|| self.moves(id)));
        }
        lines
    }

    /// The last step of each line whose last judged move has this mark.
    pub fn ends(&self, mark: Mark) -> Vec<&Step> {
        let ends = (1..self.steps.len()).filter(|&id| self.steps[id].children.is_empty());
        ends.filter(|&id| self.ancestry(id).find_map(|it| it.mark) == Some(mark))
            .map(|id| &self.steps[id])
            .collect()
    }

    /// The steps from this one back to the root.
    pub fn ancestry(&self, id: usize) -> impl Iterator<Item = &Step> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self.steps[id].parent))
            .map(|id| &self.steps[id])
    }

    /// The moves from the root to a step.
    pub fn moves(&self, id: usize) -> Vec<Move> {
        let mut moves: Vec<Move> = self.ancestry(id).map(|step| step.played).collect();
        moves.pop();
        moves.reverse();
        moves
    }

    /// The steps on the way to this one, and those after it that no wrong move leads to.
    fn lines_through(&self, id: usize) -> Vec<&Step> {
        let mut steps = Vec::from_iter(self.ancestry(id));
        let mut pending = self.steps[id].children.clone();
        while let Some(step) = pending.pop().map(|id| &self.steps[id]) {
            if step.mark != Some(Mark::Wrong) {
                steps.push(step);
                pending.extend(&step.children);
            }
        }
        steps
    }

    /// What the author lets on of the lines through a step.
    pub(super) fn remarks(&self, id: usize) -> Remarks {
        self.lines_through(id).iter().fold(Remarks::default(), |all, it| all.with(it.remarks))
    }

    /// Whether a move of those lines makes a ko, or takes one.
    pub fn shows_ko(&self, id: usize) -> bool {
        self.lines_through(id).iter().any(|step| {
            let near = PointSet::from_iter(step.played.point()).grown().grown();
            step.board.as_ref().is_some_and(|board| !kos(board, &near).is_empty())
        })
    }

    /// Whether the author says that this wrong move is wrong: by a sign, or by refuting it in a tree
    /// that has no such signs.
    pub fn is_shown_wrong(&self, id: usize) -> bool {
        !self.steps[id].is_presumed || !self.marks_wrong() && !self.steps[id].children.is_empty()
    }

    fn marks_wrong(&self) -> bool {
        self.steps.iter().any(|step| step.sign.is_some_and(|it| it.mark == Mark::Wrong))
    }

    /// The step of the last of these moves, if the tree has them all.
    pub fn step(&self, moves: &[Move]) -> Option<usize> {
        moves.iter().try_fold(ROOT, |id, &played| {
            self.steps[id].children.iter().copied().find(|&it| self.steps[it].played == played)
        })
    }

    /// The node of the last of these moves that the tree has.
    pub fn node(&self, moves: &[Move]) -> NodeId {
        let known = (1..=moves.len()).rev().find_map(|length| self.step(&moves[..length]));
        self.steps[known.unwrap_or(ROOT)].node
    }

    /// The node at which another move can follow these.
    pub fn fork(&self, moves: &[Move]) -> Option<NodeId> {
        self.steps[self.step(moves)?].fork
    }

    /// Whether a line stops at this step, although no sign has ended it.
    pub fn is_hanging(&self, id: usize) -> bool {
        let ends = |it: Sign| it.convention.ends_lines() || it.convention == Convention::Status;
        let step = &self.steps[id];
        step.children.is_empty()
            && step.onward.is_empty()
            && !self.ancestry(id).filter_map(|step| step.sign).any(ends)
    }

    /// The worth of each step's own status, if the tree has a goal and statuses.
    fn statuses(&self, record: &Record) -> Option<Vec<Option<Worth>>> {
        let goal = status::goal(record)?;
        let worth = |step: &Step| status::worth(&record.tree().node(step.node).value("S")?, goal);
        Some(Vec::from_iter(self.steps.iter().map(worth)))
            .filter(|it| it.iter().any(Option::is_some))
    }

    /// Gives each step the status that best play in the tree leads to. They overrule all other signs.
    fn sign_statuses(&mut self, mut worths: Vec<Option<Worth>>) {
        pass_up(&self.steps, &mut worths, |step, own, worths| {
            let next = step.children.iter().chain(&step.onward).filter_map(|&it| worths[it]);
            if step.is_own { next.min() } else { next.max() }.or(own)
        });
        for (id, step) in self.steps.iter_mut().enumerate() {
            let mark = if worths[id] < worths[step.parent] { Mark::Wrong } else { Mark::Right };
            let sign = Sign { mark, convention: Convention::Status };
            step.sign = worths[id].filter(|_| step.is_own).map(|_| sign);
        }
    }

    fn sign_main_line(&mut self) {
        let line =
            std::iter::successors(Some(ROOT), |&id| self.steps[id].children.first().copied());
        let end = line.last().unwrap_or(ROOT);
        self.steps[end].sign = Some(Sign { mark: Mark::Right, convention: Convention::MainLine });
    }

    /// Triangles have many uses. They mean "wrong" only in a tree with no other sign, and which
    /// leaves some first move without one.
    fn drop_idle_triangles(&mut self) {
        let is_triangle = |sign: Sign| sign.convention == Convention::Triangle;
        let stands_alone = self.steps.iter().filter_map(|step| step.sign).all(is_triangle);
        let spares_a_move =
            self.steps[ROOT].children.iter().any(|&id| self.steps[id].sign.is_none());
        if !(stands_alone && spares_a_move) {
            for step in &mut self.steps {
                step.sign = step.sign.filter(|&sign| !is_triangle(sign));
            }
        }
    }

    fn list_conventions(&mut self) {
        self.conventions =
            self.steps.iter().filter_map(|step| Some(step.sign?.convention)).collect();
        self.conventions.sort();
        self.conventions.dedup();
        if self.conventions.is_empty() {
            self.conventions.push(Convention::Unmarked);
        }
    }

    fn settle_marks(&mut self) {
        let fails = self.pass_signs_up();
        let marks_right = self.steps[ROOT].leads_right;
        let marks_ends = self.conventions.iter().any(|convention| convention.ends_lines());
        // What a move is taken to be if no sign, on it or after it, tells.
        let mut presumed = vec![None; self.steps.len()];
        presumed[ROOT] = match (marks_right, marks_ends || !self.marks_wrong()) {
            (false, _) => Some(Mark::Right),
            (true, true) => Some(Mark::Wrong),
            (true, false) => None,
        };
        for id in 1..self.steps.len() {
            let step = &self.steps[id];
            // After a move that is marked right, a choice of moves is as likely a warning.
            let rivals = self.steps[step.parent].children.iter().filter(|&&it| !fails[it]).count();
            let is_in_doubt = step.remarks.doubt || (marks_right && step.is_own && rivals > 1);
            let inherited = presumed[step.parent].filter(|&it| it == Mark::Wrong || !is_in_doubt);
            presumed[id] = match step.sign {
                // Moves after the end of a right line only show what might follow.
                Some(Sign { mark: Mark::Right, convention }) if convention.ends_lines() => None,
                Some(sign) => Some(sign.mark),
                None => inherited,
            };
            let told =
                if step.leads_right { Some(Mark::Right) } else { fails[id].then_some(Mark::Wrong) };
            let mark = told.or(presumed[id]).filter(|_| step.is_own);
            (self.steps[id].mark, self.steps[id].is_presumed) = (mark, told.is_none());
        }
    }

    /// Sets `leads_right`, and returns for each step whether the signs show the solver failing:
    /// against some reply, whatever the solver then tries.
    fn pass_signs_up(&mut self) -> Vec<bool> {
        let (mut fails, mut leads_right) =
            (vec![false; self.steps.len()], vec![false; self.steps.len()]);
        pass_up(&self.steps, &mut fails, |step, _, fails| {
            let mut children = step.children.iter().map(|&child| fails[child]);
            let goes_wrong = if step.is_own {
                children.any(|it| it)
            } else {
                children.len() > 0 && children.all(|it| it)
            };
            step.sign.map_or(goes_wrong, |it| it.mark == Mark::Wrong)
        });
        pass_up(&self.steps, &mut leads_right, |step, _, leads_right| {
            let mut onward = step.onward.iter().map(|&it| leads_right[it]);
            let goes_right = match step.is_own {
                _ if step.children.iter().any(|&child| leads_right[child]) => true,
                true => step.children.is_empty() && onward.len() > 0 && onward.all(|it| it),
                false => onward.any(|it| it),
            };
            step.sign.map_or(goes_right, |it| it.mark == Mark::Right)
        });
        self.steps.iter_mut().zip(leads_right).for_each(|(step, it)| step.leads_right = it);
        fails
    }
}

/// Sets each step's value from its own and from those of the others, the last step first. Where lines
/// transpose that takes several passes, and a ko can make them go round for ever.
fn pass_up<T: Copy + PartialEq>(
    steps: &[Step],
    values: &mut [T],
    value: impl Fn(&Step, T, &[T]) -> T,
) {
    for _ in 0..super::LONGEST_SOLUTION {
        let before = values.to_vec();
        for (id, step) in steps.iter().enumerate().rev() {
            values[id] = value(step, values[id], values);
        }
        if before == values {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The right and wrong first moves, and the conventions, of a tree for Black on a 5x5 board,
    /// where `ae` is A1, `be` is B1 and so on.
    fn read(tree: &str) -> String {
        let record: Record = format!("(;SZ[5]AB[aa]AW[ea]{tree})").parse().unwrap();
        let solution = AuthorTree::read(&record, &record.start(), None).unwrap();
        let [right, wrong] = [Mark::Right, Mark::Wrong].map(|mark| solution.first_moves(mark));
        format!("{right:?} {wrong:?} {:?}", solution.conventions)
    }

    #[test]
    fn a_sign_at_the_end_of_a_line_makes_the_other_lines_wrong() {
        for (sign, convention) in [
            ("C[Well done :-)RIGHT]", "RightComment"),
            ("C[White is deadRIGHT]", "RightComment"),
            ("C[Correct. A and B are miai.]", "CorrectComment"),
            ("C[CORRECT]", "CorrectComment"),
            ("C[Also correct]", "CorrectComment"),
            ("C[+]", "PlusComment"),
            ("C[+One eye is left.]", "PlusComment"),
            ("GB[1]", "GoodForSide"),
        ] {
            let tree = format!("(;B[be];W[ae])(;B[ae];W[be](;B[de])(;B[ce]{sign}))");
            assert_eq!(read(&tree), format!("[A1] [B1] [{convention}]"));
        }
    }

    #[test]
    fn a_sign_for_wrong_makes_the_other_lines_right() {
        for (sign, convention) in
            [("WV[]", "WrongVariation"), ("BM[1]", "BadMove"), ("TR[be]", "Triangle")]
        {
            let tree = format!("(;B[be]{sign};W[ae])(;B[ae];W[be])");
            assert_eq!(read(&tree), format!("[A1] [B1] [{convention}]"));
        }
    }

    #[test]
    fn where_both_kinds_of_move_are_marked_an_unmarked_one_is_unjudged() {
        for (right, wrong, conventions) in [
            ("C[Correct move.]", "C[Wrong move.]", "CorrectMoveComment, WrongComment"),
            ("N[正解图]", "N[失敗圖2]", "NodeName"),
            ("TE[1]", "BM[2]", "Tesuji, BadMove"),
        ] {
            let tree = format!("(;B[be]{wrong};W[ae])(;B[ae]{right};W[be])(;B[ce])");
            assert_eq!(read(&tree), format!("[A1] [B1] [{conventions}]"));
        }
    }

    #[test]
    fn a_wrong_ending_condemns_the_move_that_led_to_it() {
        assert_eq!(read("(;B[be];W[ae]C[Wrong])(;B[ae];W[be])"), "[A1] [B1] [WrongComment]");
    }

    #[test]
    fn a_remark_on_the_opponents_move_is_not_the_solvers() {
        assert_eq!(read(";B[ae];W[be]BM[1]C[Wrong move for White.];B[ce]"), "[A1] [] [Unmarked]");
    }

    #[test]
    fn words_that_only_look_like_signs_are_not() {
        let tree = "(;B[ae]C[Right side first. Correctly played, it is ko.])(;B[be]C[+3 points. COPYRIGHT])";
        assert_eq!(read(tree), "[A1, B1] [] [Unmarked]");
    }

    #[test]
    fn triangles_on_every_move_only_point_at_it() {
        assert_eq!(read("(;B[ae]TR[ae])(;B[be]TR[be])"), "[A1, B1] [] [Unmarked]");
    }

    #[test]
    fn a_bare_node_at_the_head_of_a_variation_speaks_of_the_solvers_move() {
        assert_eq!(read("(;N[失败];B[be];W[ae])(;N[正解];B[ae])"), "[A1] [B1] [NodeName]");
        assert_eq!(read("(;WV[];B[be])(;B[ae])"), "[A1] [B1] [WrongVariation]");
        let later = ";B[ae](;N[正解];W[be];B[ce])(;N[失败];W[be];B[de])";
        assert_eq!(read(later), "[A1] [] [NodeName]");
    }

    #[test]
    fn the_best_status_against_the_best_reply_is_right() {
        let tree = "(;B[be](;W[ae]S[ALIVE])(;W[ce];B[ae]S[DEAD]))(;B[ae]S[KO+])(;B[ce]S[KO-]C[+])";
        assert_eq!(read(&format!("G[KILL]{tree}")), "[A1] [B1, C1] [Status]");
        assert_eq!(read(&format!("G[LIVE]{tree}")), "[A1] [B1, C1] [Status]");
        assert_eq!(read("G[LIVE](;B[be]S[SEKI])(;B[ae]S[DEAD])"), "[B1] [A1] [Status]");
    }

    #[test]
    fn a_line_that_is_cut_where_it_transposes_has_the_other_lines_verdict() {
        let tree = |sign, reply| format!("(;B[be];W[{reply}])(;B[ae];W[ce];B[be]{sign})");
        assert_eq!(read(&tree("C[+]", "ce")), "[B1, A1] [] [PlusComment]");
        assert_eq!(read(&tree("C[+]", "de")), "[A1] [B1] [PlusComment]");
        assert_eq!(read(&tree("C[RIGHT]", "ce")), "[A1] [B1] [RightComment]");
    }

    #[test]
    fn a_line_endangers_the_stones_that_it_puts_in_atari() {
        let record: Record = "(;SZ[5]AB[aa]AW[ea](;B[ae];W[ab])(;B[be];W[bb]))".parse().unwrap();
        let tree = AuthorTree::read(&record, &record.start(), None).unwrap();
        let black = record.start().board.stones(goseki_go::Colour::Black);
        let firsts = tree.steps[ROOT].children.iter();
        let endangers = |&id: &usize| tree.subtree(id).any(|it| it.endangers(&black));
        assert_eq!(Vec::from_iter(firsts.map(endangers)), [true, false]);
    }

    #[test]
    fn bare_nodes_belong_to_the_move_before_and_twins_are_merged() {
        let tree = "(;B[ae];W[be])(;B[ae];W[ce];B[be];C[RIGHT])(;B[be])(;W[ae]C[RIGHT])";
        assert_eq!(read(tree), "[A1] [B1] [RightComment]");
    }
}
