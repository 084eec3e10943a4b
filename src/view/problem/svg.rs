//! A problem beside its solution, as a drawing.

use goseki_go::PointSet;

use super::prose;
use crate::audit::Check;
use crate::view::board::{Diagram, Mark};
use crate::view::svg::{Panel, figure};

/// A printed diagram numbers no more moves.
const NUMBERED: usize = 9;

pub(crate) fn draw(title: &str, check: &Check) -> String {
    let (solution, side, board) = (&check.solution, check.position.to_play, &check.position.board);
    let (mut solved, mut numbers) = (board.clone(), Vec::new());
    // Captured stones stay, as in print, so the numbers end at a move on the place of one.
    for (played, colour) in solution.line.iter().zip(side.turns()).take(NUMBERED) {
        let Some(point) = played.point().filter(|&it| solved.get(it).is_none()) else { break };
        solved.set(point, Some(colour));
        numbers.push(point);
    }
    let targets = solution.problem.targets();
    let shown = solution.problem.area() | targets | numbers.iter().copied().collect::<PointSet>();
    let numbered =
        numbers.iter().zip(1..).fold(Diagram::new(&solved), |diagram, (&point, number)| {
            diagram.label(&point.into(), &format!("{number}"))
        });
    let posed = Diagram::new(board).cropped(&shown).mark(&targets, Mark::Target);
    let posed = Panel::new(posed, &format!("{} to play", side.name()), prose::assumptions(check));
    let mut answer = vec![format!("{}.", prose::headline(side, &solution.grade))];
    answer.extend(prose::best_play(side, &solution.line));
    figure(title, &[posed, Panel::new(numbered.cropped(&shown), "Solution", answer)])
}
