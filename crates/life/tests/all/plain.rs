//! A solver that plays on the real board and knows no shortcut: it lists every position that play
//! can reach. It assumes nothing about the walls, which must really be pass-alive.

use goseki_go::{Board, ByColour, Colour, Point, PointSet, pass_alive};
use rustc_hash::FxHashMap;

use goseki_life::search::{Aim, Question, Threats};

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    /// The stones of the stakes that have never been captured.
    standing: PointSet,
    to_play: Colour,
    ko: Option<Point>,
    bans: PointSet,
    threats: u8,
    is_removable: bool,
    has_passed: bool,
}

fn moves(state: &State, room: &PointSet, question: &Question) -> Vec<State> {
    let holder =
        if let Threats::Held(colour, _) = question.threats { colour } else { !question.side };
    let (mover, quiet) = (
        state.to_play,
        State { to_play: !state.to_play, ko: None, has_passed: false, ..state.clone() },
    );
    let mut nexts = vec![match state.has_passed {
        true => State { threats: 0, is_removable: false, ..quiet.clone() },
        false => State { has_passed: state.is_removable && mover != holder, ..quiet.clone() },
    }];
    for point in (state.board.empty() & *room).iter() {
        let (mut next, retakes) = (quiet.clone(), state.ko == Some(point));
        if let Ok(captured) = next.board.play(mover, point)
            && (!retakes || mover == holder && state.threats > 0)
        {
            next.ko = next.board.ko_after(point, &captured);
            next.standing -= captured;
            next.threats -= u8::from(retakes);
            next.is_removable &= !retakes;
            next.bans.remove(point);
            if question.threats == Threats::PassForKo && next.ko.take().is_some() {
                next = match state.bans.contains(point) {
                    true => State { bans: next.bans, ..quiet.clone() },
                    false => State { bans: next.bans | captured, ..next },
                };
            }
            nexts.push(next);
        }
    }
    nexts
}

/// Whether the side has its aim at no loss as things stand, and whether that is so for good.
fn is_met(start: &Board, state: &State, question: &Question) -> (bool, bool) {
    let alive = ByColour::from_fn(|colour| pass_alive(&state.board, colour));
    let held = |colour: Colour| alive[colour].stones | alive[colour].eyes;
    let owner = |stake: &PointSet| start.get(stake.first().unwrap()).unwrap();
    let is_lost = |stake: &PointSet, aim: Aim| {
        !stake.intersects(&state.standing)
            && match aim {
                Aim::Capture => true,
                Aim::Clear => stake.is_subset(&held(!owner(stake))),
                _ => stake.intersects(&held(!owner(stake))),
            }
    };
    let is_safe = |stake: &PointSet| match *stake & state.standing {
        PointSet::EMPTY => stake.is_subset(&held(owner(stake))),
        standing => standing.intersects(&alive[owner(stake)].stones),
    };
    let Question { side, aim, targets, counted, .. } = question;
    if *aim == Aim::Join {
        let joined = pass_alive(start, *side).stones.flood(&state.board.stones(*side));
        return (
            joined.intersects(&state.standing),
            joined.intersects(&state.standing) || state.standing.is_empty(),
        );
    }
    let stakes =
        || targets.iter().map(|it| (it, *aim)).chain(counted.iter().map(|it| (it, Aim::Kill)));
    let lost = |colour: Colour| -> usize {
        stakes()
            .filter(|&(it, aim)| aim != Aim::Live && owner(it) == colour && is_lost(it, aim))
            .map(|it| it.0.len())
            .sum()
    };
    let is_reached =
        targets.iter().any(|it| if *aim == Aim::Live { is_safe(it) } else { is_lost(it, *aim) });
    let is_over = is_reached && counted.is_empty()
        || stakes().all(|(it, aim)| is_lost(it, aim) || is_safe(it));
    (is_reached && lost(!*side) >= lost(*side), is_over)
}

/// The answers with each side first, unless there are more than `most` positions.
pub(crate) fn solve(
    board: &Board,
    room: &PointSet,
    question: &Question,
    most: usize,
) -> Option<ByColour<bool>> {
    let threats = match question.threats {
        Threats::None | Threats::PassForKo | Threats::Cycle => 0,
        Threats::Held(_, count) | Threats::Removable(count) => count,
    };
    let root = |to_play| State {
        board: board.clone(),
        standing: PointSet::union(question.targets.iter().chain(&question.counted).copied()),
        to_play,
        ko: None,
        bans: PointSet::EMPTY,
        threats,
        is_removable: matches!(question.threats, Threats::Removable(_)),
        has_passed: false,
    };
    let mut states = Colour::BOTH.map(root).to_vec();
    let mut index: FxHashMap<State, usize> = states.iter().cloned().zip(0..).collect();
    let (mut edges, mut met): (Vec<Vec<usize>>, Vec<bool>) = Default::default();
    while let Some(state) = states.get(edges.len()).cloned() {
        let (is_met, is_over) = is_met(board, &state, question);
        let nexts = if is_over { vec![state] } else { moves(&state, room, question) };
        let number = |next: State| {
            *index.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        };
        edges.push(nexts.into_iter().map(number).collect());
        met.push(is_met);
        if states.len() > most {
            return None;
        }
    }
    // The side wins where it can force play to stay, from some time on, among the positions that
    // meet its aim.
    let forces = |at: usize, into: &[bool]| {
        let mut nexts = edges[at].iter().map(|&next| into[next]);
        if states[at].to_play == question.side { nexts.any(|it| it) } else { nexts.all(|it| it) }
    };
    let mut won = vec![false; states.len()];
    loop {
        let mut kept = vec![true; states.len()];
        while let Some(lost) = Some(
            (0..states.len())
                .filter(|&at| kept[at] && !(met[at] && forces(at, &kept) || forces(at, &won)))
                .collect::<Vec<_>>(),
        )
        .filter(|it| !it.is_empty())
        {
            lost.into_iter().for_each(|at| kept[at] = false);
        }
        if kept == won {
            return Some(ByColour { black: won[0], white: won[1] });
        }
        won = kept;
    }
}
