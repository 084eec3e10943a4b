//! Races that are decided by counting, against searches that play them out.

use fastrand::Rng;
use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Point, PointSet, Size};

use super::{reader, scene, seeds, solve};
use goseki_life::search::{Aim, Pruning, Question, Reader, Threats};

fn block(x: [u8; 2], y: [u8; 2]) -> PointSet {
    PointSet::rectangle(Point::at(x[0], y[0]), Point::at(x[1], y[1]))
}

/// A white chain on the left and a black one on the right, each inside the other side's wall. Each
/// may have a space with enemy stones in it, outside liberties, and liberties in common.
fn race(random: &mut Rng) -> (Board, PointSet, [PointSet; 2]) {
    let mut board = Board::new(Size::new(15, 9).unwrap());

    let any =
        |points: PointSet, random: &mut Rng| points.iter().nth(random.usize(..points.len().max(1)));
    let bodies = [block([0, 6], [0, 3]), block([7, 14], [0, 3])];
    let mut room = bodies[0] | bodies[1];
    for (colour, body, x) in
        [(Colour::White, bodies[0], [0, 6]), (Colour::Black, bodies[1], [7, 14])]
    {
        board.set_all(&block(x, [4, 8]), Some(!colour));
        [1, 3].into_iter().for_each(|step| board.set(Point::at(x[0] + step, 8), None));
        board.set_all(&body, Some(colour));
        // A thin neck, so that the chain touches both its rival and the rival's wall.
        let neck =
            if colour == Colour::White { block([4, 5], [1, 3]) } else { block([8, 9], [1, 3]) };
        board.set_all(&neck, Some(!colour));
        let inner =
            if colour == Colour::White { block([0, 2], [0, 2]) } else { block([11, 14], [0, 2]) };
        let mut eye = PointSet::EMPTY;
        for _ in 0..random.u8(..=7) {
            let next =
                if eye.is_empty() || random.u8(..8) == 0 { inner } else { eye.grown() & inner };
            eye |= any(next - eye, random).into_iter().collect();
        }
        board.set_all(&eye, None);
        for point in eye.iter().filter(|_| random.bool()) {
            let mut next = board.clone();
            if next.play(!colour, point).is_ok_and(|it| it.is_empty()) {
                board = next;
            }
        }
        let mut outside = PointSet::EMPTY;
        for _ in 0..random.u8(..=12) {
            let near = (body - neck) | outside;
            outside |= any(
                (near.grown() & (neck | block(x, [4, 4]))) - outside - block([6, 7], [4, 4]),
                random,
            )
            .into_iter()
            .collect();
        }
        board.set_all(&outside, None);
        room |= block(x, [4, 4]);
    }
    let shared = (0..random.u8(..3)).map(|y| Point::at(6, 3 - y)).collect();
    board.set_all(&shared, None);
    let chains = [Point::at(5, 0), Point::at(8, 0)].map(|it| board.chain(it).unwrap().stones);
    (board, room, chains)
}

/// Two long chains side by side, with liberties between them, and with eyes and loose stones at random.
fn side_by_side(random: &mut Rng) -> (Board, PointSet, [PointSet; 2]) {
    let mut board = Board::new(Size::new(15, 10).unwrap());
    let (room, height) = (block([2, 12], [0, 7]), random.u8(5..8));
    board.set_all(&block([0, 7], [0, 9]), Some(Colour::Black));
    board.set_all(&block([8, 14], [0, 9]), Some(Colour::White));
    [1, 3, 11, 13].into_iter().for_each(|x| board.set(Point::at(x, 9), None));
    let (mut empty, mut loose) = (PointSet::EMPTY, PointSet::EMPTY);
    for (colour, x) in [(Colour::White, 6), (Colour::Black, 8)] {
        let column = |steps: u8| if x == 6 { x - steps } else { x + steps };
        let mut eye = PointSet::EMPTY;
        for _ in 0..[0, 0, 0, 1, 1, 2, 3, 4][random.usize(..8)] {
            let inner = block([column(1).min(column(3)), column(1).max(column(3))], [0, 1]);
            let next = if eye.is_empty() {
                Point::at(column(1), 0).into()
            } else {
                (eye.grown() & inner) - eye
            };
            eye |= next.iter().nth(random.usize(..next.len())).into_iter().collect();
        }
        let round: PointSet = eye.iter().flat_map(|it| board.size().diagonals(it)).collect();
        board.set_all(&(block([x, x], [0, height]) | (round | eye.grown()) & room), Some(colour));
        let outside = (3..height).flat_map(|y| [(1, y, 2), (2, y, 8)]);
        let outside =
            outside.filter(|it| random.u8(..it.2) == 0).map(|it| Point::at(column(it.0), it.1));
        empty |= outside.collect::<PointSet>() | eye;
        loose |= eye;
    }
    for y in 0..height {
        board.set(Point::at(7, y), Some(Colour::BOTH[random.usize(..2)]));
        empty |= if random.bool() { Point::at(7, y).into() } else { PointSet::EMPTY };
    }
    board.set(Point::at(7, height), Some(Colour::White));
    board.set_all(&empty, None);
    for point in (loose | empty).iter() {
        let (mut next, owner) =
            (board.clone(), if point.x() < 7 { Colour::White } else { Colour::Black });
        let colour = if loose.contains(point) { !owner } else { Colour::BOTH[random.usize(..2)] };
        if random.u8(..if loose.contains(point) { 3 } else { 12 }) == 0
            && next.play(colour, point).is_ok_and(|it| it.is_empty())
        {
            board = next;
        }
    }
    let chains = [6, 8].map(|x| board.chain(Point::at(x, 0)).unwrap().stones);
    (board, chains[0] | chains[1] | empty, chains)
}

fn question(random: &mut Rng, board: &Board, chains: [PointSet; 2]) -> Question {
    let (at, aim) = (
        random.usize(..2),
        [Aim::Kill, Aim::Kill, Aim::Capture, Aim::Live, Aim::Join][random.usize(..5)],
    );
    let owner = board.get(chains[at].first().unwrap()).unwrap();
    let side = if aim.is_defence() { owner } else { !owner };
    let counted = if aim == Aim::Kill && random.bool() { vec![chains[1 - at]] } else { Vec::new() };
    let threats = Threats::Held(Colour::BOTH[random.usize(..2)], random.u8(..3));
    Question { side, aim, targets: vec![chains[at]], counted, threats }
}

/// Makes a race as close as the count allows, by giving the loser stones on the winner's outside
/// liberties, so that a count that is off by one is caught.
fn closest(
    board: &Board,
    [racer, victim]: [PointSet; 2],
    is_won: &mut impl FnMut(&Board) -> bool,
) -> Board {
    let (mut board, loser) = (board.clone(), !board.get(racer.first().unwrap()).unwrap());
    loop {
        let wall = board.stones(loser) - victim;
        let outside = (board.liberties(&racer) & wall.grown()) - victim.grown();
        let closer = outside.iter().map(|point| {
            let mut next = board.clone();
            next.play(loser, point).is_ok_and(|it| it.is_empty()).then_some(next)
        });
        match closer.flatten().find(&mut *is_won) {
            Some(next) => board = next,
            None => return board,
        }
    }
}

/// Holds the closest races that are counted against a search that plays them out, and gives their number.
fn compare(race: fn(&mut Rng) -> (Board, PointSet, [PointSet; 2]), count: u64) -> usize {
    let (mut counting, mut playing) =
        (reader(), reader().with_pruning(Pruning { races: false, ..Pruning::ALL }));
    let mut compared = 0;
    for seed in seeds(count) {
        let mut random = Rng::with_seed(seed);
        let (board, room, chains) = race(&mut random);
        let question = question(&mut random, &board, chains);
        let winner = |reader: &mut Reader, board: &Board, first, nodes| {
            let found = solve(reader, &scene(board, room), &question, first, Budget::nodes(nodes));
            found.0.map(|succeeds| if succeeds { question.side } else { !question.side })
        };
        let is_legal = board.chains().all(|it| !it.liberties.is_empty());
        let Some(side) =
            is_legal.then(|| winner(&mut counting, &board, Colour::Black, 1)).flatten()
        else {
            continue;
        };
        let racer = chains[usize::from(side == Colour::Black)];
        let board = closest(&board, [racer, (chains[0] | chains[1]) - racer], &mut |it| {
            winner(&mut counting, it, !side, 1) == Some(side)
        });
        if winner(&mut playing, &board, !side, 1).is_none()
            && let Some(expected) = winner(&mut playing, &board, !side, 30_000)
        {
            assert_eq!(side, expected, "seed {seed}, {question:?}\n{board}");
            compared += 1;
        }
    }

    compared
}

#[test]
fn the_closest_race_that_is_counted_has_the_winner_of_a_search_that_plays_it_out() {
    let compared = compare(race, 500);
    assert!(compared > 60, "{compared}");
}

#[test]
fn so_has_a_race_with_many_shared_liberties_in_which_a_side_may_only_hold() {
    let compared = compare(side_by_side, 400);
    assert!(compared > 150, "{compared}");
}

#[test]
fn counting_at_the_leaves_changes_no_answer_and_saves_most_of_the_nodes() {
    let mut readers =
        [true, false].map(|races| reader().with_pruning(Pruning { races, ..Pruning::ALL }));
    let (mut compared, mut nodes) = (0, [0, 0]);
    for seed in seeds(120) {
        let mut random = Rng::with_seed(seed);
        let (board, room, chains) = side_by_side(&mut random);
        if board.chains().any(|it| it.liberties.is_empty()) {
            continue;
        }
        let (question, first) =
            (question(&mut random, &board, chains), Colour::BOTH[random.usize(..2)]);
        let [counted, played] = readers
            .each_mut()
            .map(|it| solve(it, &scene(&board, room), &question, first, Budget::nodes(20_000)));
        if counted.0.is_some() && played.0.is_some() {
            assert_eq!(counted.0, played.0, "seed {seed}, {question:?}, {first:?} first\n{board}");
            (compared, nodes) = (compared + 1, [nodes[0] + counted.1, nodes[1] + played.1]);
        }
    }
    assert!(compared > 90 && 2 * nodes[0] < nodes[1], "{compared} {nodes:?}");
}
