//! The integer network against a plain one in floating point, and what it knows of Go.

use fastrand::Rng;
use fearless_simd::Level;
use goseki_go::{Board, Colour, Move, Point, PointSet, Size};

use goseki_ownership::network::forward::{ONE, run, run_at};
use goseki_ownership::network::weights::{Layer, PLANES, SHIFT, Weights};
use goseki_ownership::network::*;
use goseki_ownership::{Lookahead, Margins};

fn random_board(seed: u64, (width, height): (u8, u8)) -> Board {
    let (mut random, mut board) =
        (Rng::with_seed(seed), Board::new(Size::new(width, height).unwrap()));
    for turn in 0..usize::from(width) * usize::from(height) * 3 / 4 {
        let _ =
            board.play(Colour::BOTH[turn % 2], Point::at(random.u8(..width), random.u8(..height)));
    }
    board
}

/// The channels of each point.
type Planes = std::collections::BTreeMap<Point, Vec<f64>>;

fn real(weight: i16) -> f64 {
    f64::from(weight) / f64::from(1 << SHIFT)
}

fn convolve(layer: &Layer, input: &Planes) -> Planes {
    let output = |at: Point, output: usize| {
        let mut sum = real(layer.biases[output]);
        for (from, values) in input.iter().filter(|it| it.0.x().abs_diff(at.x()) < 2) {
            if from.y().abs_diff(at.y()) < 2 {
                let place = usize::from(3 * (from.y() + 1 - at.y()) + from.x() + 1 - at.x());
                for (channel, value) in values.iter().enumerate() {
                    let pair = ((output / 32 * 9 + place) * values.len() + channel) / 2;
                    sum += value * real(layer.weights[(pair * 32 + output % 32) * 2 + channel % 2]);
                }
            }
        }
        sum
    };
    let outputs = |&at: &Point| (at, (0..layer.biases.len()).map(|it| output(at, it)).collect());
    input.keys().map(outputs).collect()
}

fn clamped(planes: &Planes) -> Planes {
    planes.iter().map(|(&at, it)| (at, it.iter().map(|it| it.clamp(0.0, 6.0)).collect())).collect()
}

/// What tools/ownership/network.py computes.
fn plain(weights: &Weights, board: &Board) -> Planes {
    let chain = |at: Point| board.whole_chains(&at.into());
    let input = |at: Point| {
        let liberties = board.liberties(&chain(at)).len();
        let of = |side| {
            (0..7).map(move |it| board.get(at) == Some(side) && (it == 0 || it == liberties))
        };
        let planes = [true].into_iter().chain(of(Colour::Black)).chain(of(Colour::White));
        (at, planes.chain([false]).take(PLANES).map(f64::from).collect())
    };
    let mut state = convolve(&weights.stem, &board.size().points().iter().map(input).collect());
    for [first, second] in &weights.blocks {
        let hidden = clamped(&convolve(first, &clamped(&state)));
        let mut pooled = hidden.clone();
        for at in board.occupied().iter() {
            for (channel, value) in
                pooled.get_mut(&at).unwrap()[..weights.width / 4].iter_mut().enumerate()
            {
                let sum: f64 = chain(at).iter().map(|it| hidden[&it][channel]).sum();
                *value = sum / (chain(at).len() as f64).sqrt();
            }
        }
        for (at, change) in convolve(second, &clamped(&pooled)) {
            state
                .get_mut(&at)
                .unwrap()
                .iter_mut()
                .zip(change)
                .for_each(|(it, change)| *it += change);
        }
    }
    let head = |values: &[f64]| {
        let rows = weights.head.weights.chunks(weights.width).zip(&weights.head.biases);
        rows.map(|(row, &bias)| {
            real(bias) + row.iter().zip(values).map(|(&w, it)| real(w) * it).sum::<f64>()
        })
        .collect()
    };
    clamped(&state).into_iter().map(|(at, values)| (at, head(&values))).collect()
}

#[test]
fn integers_give_what_floating_point_gives() {
    for (seed, (width, height)) in (0..).zip([(1, 4), (5, 7), (9, 6)]) {
        let board = random_board(seed, (width, height));
        let found = run(Weights::trained(), &board, Colour::Black);
        for (at, expected) in plain(Weights::trained(), &board) {
            let found = found[usize::from(at.y() * width + at.x())];
            for (found, expected) in found.into_iter().zip(expected) {
                let found = f64::from(found) / f64::from(ONE);
                assert!((found - expected).abs() < 0.1, "{at}: {found} {expected}\n{board}");
            }
        }
    }
}

/// An input is at most 6, and a convolution works with four times its sum.
#[test]
fn no_position_can_overflow_a_sum() {
    let weights = Weights::trained();
    for layer in weights.blocks.as_flattened().iter().chain([&weights.stem]) {
        let mut sizes = vec![0_i64; weights.width];
        let block = layer.weights.len() / (weights.width / 32);
        for (at, &weight) in layer.weights.iter().enumerate() {
            sizes[at / block * 32 + at / 2 % 32] += i64::from(weight).abs();
        }
        assert!(sizes.iter().all(|it| i32::try_from(4 * 6 * i64::from(ONE) * it).is_ok()));
    }
}

#[test]
fn every_processor_gets_the_same_bits() {
    let (board, best) = (random_board(1, (19, 19)), Level::new());
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    for level in levels {
        let outputs = run_at(level, Weights::trained(), &board, Colour::Black);
        let hash = outputs
            .as_flattened()
            .iter()
            .fold(0_i32, |hash, &it| hash.wrapping_mul(31).wrapping_add(it));
        assert_eq!(hash, 1_916_166_934, "{level:?}");
    }
}

#[test]
fn a_turned_board_with_swapped_colours_gets_the_same_answer() {
    let board = random_board(2, (9, 13));
    let turn = |point: Point| Point::at(12 - point.y(), point.x());
    let mut image = Board::new(Size::new(13, 9).unwrap());
    board.occupied().iter().for_each(|it| image.set(turn(it), board.get(it).map(|side| !side)));
    let (one, other) = (Ownership::of(&board), Ownership::of(&image));
    for (point, side) in
        board.size().points().iter().flat_map(|it| Colour::BOTH.map(|side| (it, side)))
    {
        assert_eq!(one.at(Colour::Black, side, point), other.at(Colour::White, !side, turn(point)));
    }
}

/// There are more boards than slots, so many share one. The empty ones differ only in size.
#[test]
fn a_remembered_board_gets_its_own_answer() {
    let empty = (2..9).map(|side| Board::new(Size::new(side, 4).unwrap()));
    let boards = Vec::from_iter(empty.chain((0..1500).map(|seed| random_board(seed, (4, 4)))));
    let answer = |board: &Board| Ownership::of(board).moves(Colour::Black, &board.size().points());
    let afresh = |board: &Board| {
        recent::forget();
        answer(board)
    };
    let expected = Vec::from_iter(boards.iter().map(afresh));
    let cases = boards.iter().zip(&expected);
    for (board, expected) in cases.clone().chain(cases.rev()) {
        assert_eq!(answer(board), *expected, "\n{board}");
    }
}

/// A black group with a straight three, on a board that is otherwise settled.
fn straight_three() -> (Board, PointSet) {
    let rows =
        "....OX.../....OX.../....OX.../....OX.../....OX.../....OX.../OOOOOX.../XXXXOX.../...XOX...";
    let board: Board = rows.parse().unwrap();
    let group = board.whole_chains(&Point::at(0, 1).into());
    (board, group)
}

#[test]
fn it_sees_that_a_straight_three_hangs_on_its_middle_point() {
    let (board, group) = straight_three();
    let ownership = Ownership::of(&board);
    assert!(ownership.mean(Colour::Black, Colour::Black, &group) > 0.5);
    assert!(ownership.mean(Colour::Black, Colour::White, &group) < -0.5);
    for side in Colour::BOTH {
        assert_eq!(ownership.moves(side, &board.empty())[0].0, Point::at(1, 0));
    }
}

#[test]
fn the_lookahead_plays_that_point_and_is_sure() {
    let (board, group) = straight_three();
    for (side, sign) in [(Colour::Black, 1.0), (Colour::White, -1.0)] {
        let mut lookahead = Lookahead::new(&board, &Ownership::of(&board), group, (side, None));
        (0..40).for_each(|_| lookahead.step());
        assert!(sign * lookahead.keeps() > 0.8, "{}", lookahead.keeps());
        assert_eq!(lookahead.line()[0], Move::Play(Point::at(1, 0)));
    }
}
