//! What a trainer is told of a search.

use std::sync::{Arc, Mutex};

use goseki_dfpn::Key;
use goseki_go::Colour;

use super::{about_black, ample, reader, solve};
use goseki_life::search::guidance::{Example, Trainer};
use goseki_life::search::{Aim, Threats, Turn};

/// For each example: its work, and its winning move as an output of the network.
#[derive(Default)]
struct Recorder(Mutex<Vec<(u32, Option<u8>)>>);

impl Trainer for Recorder {
    fn vary(&self, _: Key, _: &mut [[i32; 2]]) {}

    fn wants(&self, _: Key, work: u32) -> bool {
        work > 1
    }

    fn learn(&self, Example { input, work, moves, won_by, .. }: Example<'_>) {
        assert_eq!(moves.len(), input.moves.len());
        assert!(input.moves.iter().all(|&output| usize::from(output) < input.points + 2));
        assert!(won_by.is_none_or(|at| moves[at].1 > 0), "the winning move was never searched");
        self.0.lock().unwrap().push((work, won_by.map(|at| input.moves[at])));
    }
}

#[test]
fn a_trainer_gets_consistent_examples_and_changes_no_answer() {
    let recorder = Arc::new(Recorder::default());
    // Black has a rectangular six in the corner, and no outside liberty.
    let (scene, question) = about_black("OOOOO/XXXXO/...XO/...XO", Aim::Kill, Threats::None);
    for first in Colour::BOTH {
        let mut watched = reader().with_trainer(recorder.clone());
        let (kills, nodes) = solve(&mut watched, &scene, &question, first, ample());
        assert_eq!((kills, nodes), solve(&mut reader(), &scene, &question, first, ample()));
        assert_eq!(kills, Some(first == Colour::White));
        // The root is solved last, and whoever moves first there wins.
        let (work, won_by) = *recorder.0.lock().unwrap().last().unwrap();
        assert_eq!(u64::from(work), nodes);
        // Every empty point is a legal move, so the outputs after the first two are the candidates.
        let (query, turn) = (watched.pose(&scene, &question), Turn::first(first));
        let taught = query.candidates(&turn)[usize::from(won_by.unwrap()) - 2].by;
        assert_eq!(Some(taught), query.answer(&turn, &mut ample()).unwrap().by);
    }
    let examples = recorder.0.lock().unwrap();
    let lost = examples.iter().filter(|(_, won_by)| won_by.is_none()).count();
    assert!(lost > 0 && lost + 2 < examples.len(), "{lost} lost of {}", examples.len());
}
