//! From a site to the paper's matrix, and to what the matrix leaves out.

use goseki_dfpn::Budget;
use goseki_go::{Board, ByColour, Colour, PointSet};
use goseki_life::{is_pure, kos};
use goseki_matrix::Matrix;

use super::effort;
use super::report::{Chain, Feature, Inexact, LibertyMatrix};
use super::site::{Member, Site};
use super::solver::FightSolver;

/// The most points, with the enemy stones on them, that are called an eye.
pub(super) const WIDEST_EYE_SPACE: usize = 12;

impl FightSolver {
    /// A site's chains, and their matrix with its class.
    pub(super) fn liberty_matrix(
        &mut self,
        board: &Board,
        site: &Site,
    ) -> (ByColour<Vec<Chain>>, LibertyMatrix) {
        let (chains, mut matrix) = liberty_matrix(board, site);
        matrix.class = matrix
            .for_solver()
            .and_then(|it| self.matrices.class(&it, &mut Budget::nodes(effort::LONG_SEARCH)));
        matrix.with_eyes = if is_pure(board, &site.chains()) {
            matrix.class
        } else {
            site.with_eyes(board, effort::LIBERTY_GAME)
        };
        (chains, matrix)
    }
}

/// A site's chains and their matrix, whose class is still to be found.
pub(super) fn liberty_matrix(board: &Board, site: &Site) -> (ByColour<Vec<Chain>>, LibertyMatrix) {
    let chains = ByColour::from_fn(|colour| {
        site.side(colour).map(|member| sort_liberties(board, site, member)).collect::<Vec<_>>()
    });
    let row =
        |white: &Chain| chains.black.iter().map(|black| white.shared & black.shared).collect();
    let liberties: Vec<Vec<PointSet>> = chains.white.iter().map(row).collect();
    let inexact = left_out(board, &chains, &liberties);
    (chains, LibertyMatrix { liberties, class: None, with_eyes: None, inexact })
}

impl LibertyMatrix {
    /// The matrix for the solver, where the paper's game is defined.
    pub(crate) fn for_solver(&self) -> Option<Matrix> {
        let counts = |row: &Vec<PointSet>| row.iter().map(|entry| entry.len() as u32).collect();
        Matrix::from_rows(&self.liberties.iter().map(counts).collect::<Vec<Vec<u32>>>()).ok()
    }
}

fn sort_liberties(board: &Board, site: &Site, member: &Member) -> Chain {
    let goseki_go::Chain { colour, stones, liberties } = member.chain;
    let theirs = PointSet::union(site.side(!colour).map(|enemy| enemy.chain.liberties));
    let mouths = kos(board, &site.stones()).into_iter().map(|ko| ko.liberty);
    let kos = mouths.collect::<PointSet>() & liberties;
    let private = liberties - theirs - kos;
    let enemy_walls = board.stones(!colour) - site.stones();
    let eyes = private
        .flood(&(board.size().points() - board.stones(colour)))
        .components()
        .filter(|region| region.len() <= WIDEST_EYE_SPACE && !region.intersects(&enemy_walls))
        .fold(PointSet::EMPTY, |all, region| all | region & private);
    Chain { stones, shared: liberties & theirs, eyes, kos, outside: private - eyes }
}

/// The matrix game is the board game up to the first capture when each liberty touches just one
/// chain of each colour, and liberties that touch each other belong to one entry.
fn left_out(
    board: &Board,
    chains: &ByColour<Vec<Chain>>,
    entries: &[Vec<PointSet>],
) -> Vec<Inexact> {
    let gather = |points: &dyn Fn(Colour, &Chain) -> PointSet| {
        let of_side = |colour| chains[colour].iter().map(move |chain| points(colour, chain));
        PointSet::union(Colour::BOTH.into_iter().flat_map(of_side))
    };
    let joins =
        gather(&|colour, chain| chain.shared & (board.stones(colour) - chain.stones).grown());
    let adjacent = entries
        .iter()
        .flatten()
        .fold(PointSet::EMPTY, |all, &entry| all | entry & (board.empty() - entry).grown());
    let apart =
        gather(&|_, chain| if chain.shared.is_empty() { chain.stones } else { PointSet::EMPTY });
    [
        (Feature::Ko, gather(&|_, chain| chain.kos)),
        (Feature::Eye, gather(&|_, chain| chain.eyes)),
        (Feature::OutsideLiberty, gather(&|_, chain| chain.outside)),
        (Feature::Join, joins),
        (Feature::AdjacentLiberties, adjacent),
        (Feature::NoSharedLiberty, apart),
    ]
    .into_iter()
    .filter(|(_, points)| !points.is_empty())
    .map(|(kind, points)| Inexact { kind, points })
    .collect()
}
