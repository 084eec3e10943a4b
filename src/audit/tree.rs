//! An author's solution tree: its moves, and which of them are meant to be right.

use goseki_go::Move;
use goseki_record::{Node, NodeId, Position, Record};

use super::convention::{Convention, Mark, Remarks, Sign, SignReader};

/// The alternating moves that follow a position.
#[derive(Clone, Debug)]
pub(super) struct AuthorTree {
    /// Each step comes after its parent. The first stands for the position, and has no move.
    pub steps: Vec<Step>,
    pub conventions: Vec<Convention>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub played: Move,
    node: NodeId,
    /// Whether the move is the solver's, and not the opponent's.
    is_own: bool,
    parent: usize,
    pub children: Vec<usize>,
    remarks: Remarks,
    sign: Option<Sign>,
    /// None for the opponent's moves, and where the author does not say.
    pub mark: Option<Mark>,
    /// Whether a sign for right stands here or further on.
    leads_right: bool,
}

pub(super) const ROOT: usize = 0;

impl Step {
    fn new(played: Move, node: NodeId, is_own: bool, parent: usize) -> Self {
        let (children, remarks) = Default::default();
        Self {
            played,
            node,
            is_own,
            parent,
            children,
            remarks,
            sign: None,
            mark: None,
            leads_right: false,
        }
    }
}

impl AuthorTree {
    /// The tree from a position of the record, if the side to move has a move there.
    pub fn read(record: &Record, position: &Position, only: Option<Convention>) -> Option<Self> {
        let steps = read_steps(record, position, only);
        (steps.len() > 1).then(|| {
            let mut tree = Self { steps, conventions: Vec::new() };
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
        self.marked_moves_after(ROOT, mark)
    }

    fn marked_moves_after(&self, id: usize, mark: Mark) -> Vec<Move> {
        let next = self.steps[id].children.iter().map(|&child| &self.steps[child]);
        next.filter(|step| step.mark == Some(mark)).map(|step| step.played).collect()
    }

    /// The wrong first moves of which the author does not say that they are possible.
    pub fn refuted_first_moves(&self) -> impl Iterator<Item = Move> {
        let is_refuted =
            |&&id: &&usize| self.steps[id].mark == Some(Mark::Wrong) && !self.is_conceded(id);
        self.steps[ROOT].children.iter().filter(is_refuted).map(|&id| self.steps[id].played)
    }

    /// Whether the author calls this step or a line after it possible, though not the best.
    pub fn is_conceded(&self, id: usize) -> bool {
        let mut pending = vec![id];
        while let Some(step) = pending.pop().map(|id| &self.steps[id]) {
            if step.remarks.concession {
                return true;
            }
            pending.extend(&step.children);
        }
        false
    }

    /// The right moves in the position before this step, or at the root the right first moves.
    pub fn right_moves_beside(&self, id: usize) -> Vec<Move> {
        self.marked_moves_after(self.steps[id].parent, Mark::Right)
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

    /// What the author lets on of a line: in the comments on the way to a step, and in those after
    /// it that no wrong move leads to.
    pub fn remarks(&self, id: usize) -> Remarks {
        let mut remarks =
            self.ancestry(id).fold(Remarks::default(), |all, it| all.with(it.remarks));
        let mut pending = self.steps[id].children.clone();
        while let Some(step) = pending.pop().map(|id| &self.steps[id]) {
            if step.mark != Some(Mark::Wrong) {
                remarks = remarks.with(step.remarks);
                pending.extend(&step.children);
            }
        }
        remarks
    }

    /// The node of the last of these moves that the tree has.
    pub fn node(&self, moves: &[Move]) -> NodeId {
        let mut step = &self.steps[ROOT];
        for &played in moves {
            match step.children.iter().map(|&id| &self.steps[id]).find(|it| it.played == played) {
                Some(child) => step = child,
                None => break,
            }
        }
        step.node
    }

    /// Whether a sign on this step or before it has ended a right line.
    pub fn is_finished(&self, id: usize) -> bool {
        self.ancestry(id).filter_map(|step| step.sign).any(|sign| sign.convention.ends_lines())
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
        let marks_wrong =
            self.steps.iter().any(|step| step.sign.is_some_and(|it| it.mark == Mark::Wrong));
        let marks_ends = self.conventions.iter().any(|convention| convention.ends_lines());
        // What a move is taken to be if no sign, on it or after it, tells.
        let mut presumed = vec![None; self.steps.len()];
        presumed[ROOT] = match (marks_right, marks_ends || !marks_wrong) {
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
            self.steps[id].mark = told.or(presumed[id]).filter(|_| step.is_own);
        }
    }

    /// Sets `leads_right`, and returns for each step whether the signs show the solver failing:
    /// against some reply, whatever the solver then tries.
    fn pass_signs_up(&mut self) -> Vec<bool> {
        let mut fails = vec![false; self.steps.len()];
        for id in (0..self.steps.len()).rev() {
            let step = &self.steps[id];
            let mut children = step.children.iter();
            let sign = step.sign.map(|sign| sign.mark);
            let goes_right = children.clone().any(|&child| self.steps[child].leads_right);
            let goes_wrong = if step.is_own {
                children.any(|&child| fails[child])
            } else {
                children.len() > 0 && children.all(|&child| fails[child])
            };
            fails[id] = sign.map_or(goes_wrong, |mark| mark == Mark::Wrong);
            self.steps[id].leads_right = sign.map_or(goes_right, |mark| mark == Mark::Right);
        }
        fails
    }
}

/// A node with no move belongs to the move before it. A line ends where stones are set up, where
/// a side moves twice running, and at a move that cannot be read. Twin variations are merged.
fn read_steps(record: &Record, position: &Position, only: Option<Convention>) -> Vec<Step> {
    let solver = position.to_play;
    let reader = SignReader::new(record, solver, only);
    let start = record.tree().node(position.node);
    let mut steps = vec![Step::new(Move::Pass, start.id(), false, ROOT)];
    steps[ROOT].remarks = Remarks::read(record.tree().root()).with(Remarks::read(start));
    let holds_first_move = position.move_number == 0 && (start.has("B") || start.has("W"));
    let mut pending: Vec<(Node<'_>, usize)> = Vec::new();
    if holds_first_move {
        pending.push((start, ROOT));
    } else {
        push_children(&mut pending, start, ROOT);
    }
    while let Some((node, parent)) = pending.pop() {
        let sets_up = node.id() != start.id() && ["AB", "AW", "AE"].iter().any(|it| node.has(it));
        let side = |is_own: bool| if is_own { solver } else { !solver };
        let id = match record.move_at(node) {
            Ok(None) if !sets_up && parent != ROOT => parent,
            Ok(None) if !sets_up && !node.has("WV") => ROOT,
            Ok(Some((colour, played))) if !sets_up && colour == side(!steps[parent].is_own) => {
                child(&mut steps, parent, played, node.id())
            }
            _ => continue,
        };
        let step = &mut steps[id];
        // A bare node beside others heads a variation, and its sign is not the move's before it.
        let heads_variation =
            id == parent && node.parent().is_some_and(|it| it.children().count() > 1);
        if !heads_variation {
            step.remarks = step.remarks.with(Remarks::read(node));
            let sign = reader.read(node, (side(step.is_own), step.played)).filter(|_| id != ROOT);
            step.sign = step.sign.or(sign);
        }
        push_children(&mut pending, node, id);
    }
    steps
}

/// The first child ends on top of the stack, so that steps keep the author's order.
fn push_children<'a>(pending: &mut Vec<(Node<'a>, usize)>, node: Node<'a>, step: usize) {
    let first = pending.len();
    pending.extend(node.children().map(|child| (child, step)));
    pending[first..].reverse();
}

fn child(steps: &mut Vec<Step>, parent: usize, played: Move, node: NodeId) -> usize {
    let known = steps[parent].children.iter().copied().find(|&id| steps[id].played == played);
    known.unwrap_or_else(|| {
        let id = steps.len();
        steps.push(Step::new(played, node, !steps[parent].is_own, parent));
        steps[parent].children.push(id);
        id
    })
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
    fn bare_nodes_belong_to_the_move_before_and_twins_are_merged() {
        let tree = "(;B[ae];W[be])(;B[ae];W[ce];B[be];C[RIGHT])(;B[be])(;W[ae]C[RIGHT])";
        assert_eq!(read(tree), "[A1] [B1] [RightComment]");
    }
}
