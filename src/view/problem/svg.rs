//! A problem beside its solution, as a drawing.

use super::numbered::Numbered;
use super::prose;
use crate::audit::Check;
use crate::view::board::{Diagram, Mark};
use crate::view::svg::{Panel, figure};

pub(crate) fn draw(title: &str, check: &Check) -> String {
    let (solution, side, board) = (&check.solution, check.position.to_play, &check.position.board);
    let (numbered, targets) =
        (Numbered::new(board, side, &solution.line), solution.problem.targets());
    let shown = solution.problem.area() | targets | numbered.points();
    let posed = Diagram::new(board).cropped(&shown).mark(&targets, Mark::Target);
    let posed = Panel::new(posed, &format!("{} to play", side.name()), prose::assumptions(check));
    let mut answer = vec![format!("{}.", prose::headline(side, &solution.grade))];
    answer.extend(prose::idea(check).into_iter().chain(prose::best_play(side, &solution.line)));
    figure(title, &[posed, Panel::new(numbered.diagram().cropped(&shown), "Solution", answer)])
}
