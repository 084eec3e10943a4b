//! Stones that live even if their owner passes for ever (Benson, "Life in the game of Go", 1976).

use super::{Board, Colour, PointSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassAlive {
    pub stones: PointSet,
    /// The regions that keep those stones alive, with the enemy stones in them. Each empty point
    /// there is a liberty of a living chain.
    pub eyes: PointSet,
}

/// A part of the board enclosed by one colour, and the chains whose liberties cover its empty points.
struct Region {
    points: PointSet,
    border: PointSet,
    vital_to: Vec<usize>,
}

pub fn pass_alive(board: &Board, colour: Colour) -> PassAlive {
    let (own, empty) = (board.stones(colour), board.empty());
    let others = board.size().points() - own;
    let small = others - (empty - own.grown()).flood(&others);
    let chains: Vec<PointSet> = small.grown().flood(&own).components().collect();
    let reach: Vec<PointSet> = chains.iter().map(PointSet::grown).collect();
    // A record may set up stones with no liberty, and they are nobody's eye.
    let mut regions: Vec<Region> = small
        .components()
        .filter(|points| points.intersects(&empty))
        .map(|points| Region {
            points,
            border: points.grown() & own,
            vital_to: (0..chains.len())
                .filter(|&chain| {
                    reach[chain].intersects(&points) && (points & empty).is_subset(&reach[chain])
                })
                .collect(),
        })
        .filter(|region| !region.vital_to.is_empty())
        .collect();
    loop {
        let mut eyes: Vec<u16> = vec![0; chains.len()];
        regions.iter().flat_map(|region| &region.vital_to).for_each(|&chain| eyes[chain] += 1);
        let stones = chains
            .iter()
            .zip(eyes)
            .filter(|&(_, eyes)| eyes >= 2)
            .fold(PointSet::EMPTY, |all, (&chain, _)| all | chain);
        let before = regions.len();
        regions.retain(|region| region.border.is_subset(&stones));
        if regions.len() == before {
            let eyes = PointSet::union(regions.iter().map(|region| region.points));
            return PassAlive { stones, eyes };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn living_black(rows: &str) -> usize {
        pass_alive(&rows.parse().unwrap(), Colour::Black).stones.len()
    }

    #[test]
    fn two_real_eyes_live() {
        assert_eq!(living_black("....../....../XXXX../.X.X.."), 6);
        assert_eq!(living_black("....../....../XXXXX./.XO.X."), 7);
    }

    #[test]
    fn stones_with_no_liberty_are_no_eye() {
        assert_eq!(living_black("....../....../XXXX../OX.X.."), 0);
    }

    #[test]
    fn one_eye_or_a_false_eye_does_not() {
        assert_eq!(living_black("....../....../XXXX../...X.."), 0);
        assert_eq!(living_black("....../....../XXXO../.X.X.."), 0);
    }
}
