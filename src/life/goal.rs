//! Who presses for what, and when that is decided.

use super::death::{Room, room};
use super::graph::{Graph, Layout};
use super::nodes::Nodes;
use super::position::Position;
use super::safety::safe_zone;
use super::survey::Survey;
use super::{Aim, Need, Question, Scene};
use crate::go::{Colour, PointSet};

/// What the side that presses must do.
#[derive(Clone, Copy)]
pub(super) enum Goal<N> {
    Capture {
        targets: N,
        need: Need,
        keep: N,
    },
    Live {
        stones: N,
    },
    /// The stones that the question names cannot be captured, so it has this answer.
    Settled(bool),
}

/// Where the game stands.
pub(super) enum Stage<N> {
    Won {
        winner: Colour,
        zone: N,
    },
    /// `held` is what the holder wins by keeping on the board, if that is all it needs.
    Open {
        presser: Colour,
        defender: Colour,
        held: Option<N>,
        decisive: N,
        room: Room<N>,
    },
}

impl<N: Nodes> Goal<N> {
    pub fn new(graph: &Graph<N>, layout: &Layout, scene: &Scene, question: &Question) -> Self {
        let side = question.side;
        let nodes =
            |stones: PointSet, colour: Colour| graph.nodes(&(stones & scene.board.stones(colour)));
        match question.aim {
            Aim::Capture { targets, need: Need::All, .. }
                if targets.intersects(&layout.immortal[!side]) =>
            {
                Self::Settled(false)
            }
            Aim::Capture { targets, need, keep } => match nodes(targets, !side) {
                targets if targets.any() => {
                    Self::Capture { targets, need, keep: nodes(keep, side) }
                }
                _ => Self::Settled(false),
            },
            Aim::Live { stones } if stones.intersects(&layout.immortal[side]) => {
                Self::Settled(true)
            }
            Aim::Live { stones } => Self::Live { stones: nodes(stones, side) },
        }
    }

    /// The side that presses, and its goal. Once `side` has captured the targets, its opponent
    /// presses for the stones that had to be kept.
    pub fn pressing(self, side: Colour, position: &Position<N>) -> (Colour, Self) {
        match self {
            Self::Capture { targets, need, keep }
                if is_captured(targets, need, position.marked) =>
            {
                (!side, Self::Capture { targets: keep, need: Need::Any, keep: N::NONE })
            }
            goal => (side, goal),
        }
    }

    pub fn stage(
        self,
        presser: Colour,
        graph: &Graph<N>,
        position: &Position<N>,
        survey: &Survey<N>,
    ) -> Stage<N> {
        let marked = position.marked;
        let safe = |owner: Colour, stones: N, need: Need| {
            safe_zone(graph, position, survey, owner, stones, need)
        };
        match self {
            Self::Settled(answer) => {
                Stage::Won { winner: if answer { presser } else { !presser }, zone: N::NONE }
            }
            Self::Live { stones } => {
                if let Some(zone) = safe(presser, stones & marked, Need::Any) {
                    return Stage::Won { winner: presser, zone };
                }
                let room = room(graph, position, survey, presser, stones & marked, Need::All);
                match room.dead_zone {
                    Some(zone) => Stage::Won { winner: !presser, zone },
                    None => {
                        let whole = survey.chains[presser]
                            .iter()
                            .find(|chain| (stones & marked).within(chain.stones));
                        Stage::Open {
                            presser,
                            defender: presser,
                            held: None,
                            decisive: whole.map_or(N::NONE, |chain| chain.stones),
                            room,
                        }
                    }
                }
            }
            Self::Capture { keep, .. } if !keep.within(marked) => {
                Stage::Won { winner: !presser, zone: N::NONE }
            }
            Self::Capture { targets, need, .. } if is_captured(targets, need, marked) => {
                Stage::Won { winner: presser, zone: N::NONE }
            }
            Self::Capture { targets, need, keep } => {
                let targets = targets & marked;
                if let Some(zone) =
                    safe(!presser, targets, if need == Need::Any { Need::All } else { Need::Any })
                {
                    return Stage::Won { winner: !presser, zone };
                }
                let room = room(graph, position, survey, !presser, targets, need);
                if let Some(zone) = room.dead_zone
                    && let Some(kept) = safe(presser, keep, Need::All)
                {
                    return Stage::Won { winner: presser, zone: zone | kept };
                }
                let largest = survey.chains[!presser]
                    .iter()
                    .filter(|chain| chain.stones.meets(targets))
                    .max_by_key(|chain| chain.stones.count());
                let held = if need == Need::Any {
                    Some(targets)
                } else {
                    largest.map(|chain| (chain.stones & targets).lowest())
                };
                Stage::Open {
                    presser,
                    defender: !presser,
                    held,
                    decisive: decisive(graph, survey, presser, targets, need, keep),
                    room,
                }
            }
        }
    }
}

/// The stones whose capture ends the game at once.
fn decisive<N: Nodes>(
    graph: &Graph<N>,
    survey: &Survey<N>,
    presser: Colour,
    targets: N,
    need: Need,
    keep: N,
) -> N {
    let kept = || survey.chains[presser].iter().filter(|chain| chain.stones.meets(keep));
    let ends_it = |stones: N| {
        let reaches_goal =
            if need == Need::Any { stones.meets(targets) } else { targets.within(stones) };
        reaches_goal && kept().all(|chain| chain.border.meets(stones & !graph.playable))
    };
    survey.chains[!presser]
        .iter()
        .filter(|chain| ends_it(chain.stones))
        .fold(keep, |all, chain| all | chain.stones)
}

fn is_captured<N: Nodes>(targets: N, need: Need, standing: N) -> bool {
    match need {
        Need::Any => !targets.within(standing),
        Need::All => !targets.meets(standing),
    }
}
