//! The search on several threads against the search on one.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use fastrand::Rng;
use goseki_dfpn::{Budget, Key};
use goseki_go::Colour;

use super::{about_black, ample, reader, solve};
use goseki_life::search::ALONE;
use goseki_life::search::guidance::{Example, Trainer};
use goseki_life::search::{Aim, Threats};

/// A search of this many nodes is sure to report its progress, which it first does at 1,024.
const LONG: u64 = 1_200;

/// Counts what the helper threads do. It poses as a trainer, because every thread reports its
/// evaluations of the network and its proofs to one.
struct Observer {
    leader: ThreadId,
    helpers: Mutex<Activity>,
    proved: Condvar,
}

#[derive(Default)]
struct Activity {
    evaluations: u32,
    proofs: u32,
}

impl Observer {
    /// Holds the leader back until a helper has proved something, so that the helpers take part
    /// however the threads are scheduled. The timeout only turns a hang into a failure.
    fn wait_for_a_helper(&self) {
        let (helpers, patience) = (self.helpers.lock().unwrap(), Duration::from_secs(60));
        let waited = self.proved.wait_timeout_while(helpers, patience, |it| it.proofs == 0);
        assert!(!waited.unwrap().1.timed_out(), "no helper has proved anything");
    }
}

impl Trainer for Observer {
    fn vary(&self, _: Key, _: &mut [[i32; 2]]) {
        self.helpers.lock().unwrap().evaluations +=
            u32::from(thread::current().id() != self.leader);
    }

    fn wants(&self, _: Key, _: u32) -> bool {
        if thread::current().id() != self.leader {
            self.helpers.lock().unwrap().proofs += 1;
            self.proved.notify_one();
        }
        false
    }

    fn learn(&self, _: Example<'_>) {}
}

/// Black stones scattered over a corner of six points by three, inside a white wall.
fn open_corner(random: &mut Rng) -> String {
    let mut row = |share: u8| -> String {
        (0..6).map(|_| if random.u8(..10) < share { 'X' } else { '.' }).collect()
    };
    format!("OOOOOOO/{}O/{}O/{}O", row(6), row(2), row(1))
}

#[test]
fn helper_threads_take_part_and_change_no_answer() {
    let (helpers, proved) = Default::default();
    let observer = Arc::new(Observer { leader: thread::current().id(), helpers, proved });
    // One reader takes all the questions, so its helpers must follow from one to the next.
    let mut threaded = reader().with_threads(3).with_trainer(observer.clone());
    let (mut helped, mut successes) = (0, 0);
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let rows = open_corner(&mut random);
        let aim = [Aim::Kill, Aim::Live][random.usize(..2)];
        let threats = [Threats::None, Threats::Held(Colour::Black, 1)][random.usize(..2)];
        let (scene, question) = about_black(&rows, aim, threats);
        let first = Colour::BOTH[random.usize(..2)];
        let (expected, nodes) =
            solve(&mut reader(), &scene, &question, first, Budget::nodes(4_000));
        let Some(expected) = expected else { continue };
        let gate = Arc::clone(&observer);
        let budget = ample().watched(move |nodes| {
            assert!(nodes > ALONE, "the helpers have not been started yet");
            gate.wait_for_a_helper();
            ControlFlow::Continue(())
        });
        let (found, _) = solve(&mut threaded, &scene, &question, first, budget);
        assert_eq!(found, Some(expected), "{rows}, {first} first, {question:?}");
        let helpers = std::mem::take(&mut *observer.helpers.lock().unwrap());
        if nodes >= LONG && helpers.evaluations > 0 {
            helped += 1;
            successes += usize::from(expected);
        }
    }
    assert!(helped >= 10 && successes > 0 && successes < helped, "{successes} of {helped}");
}
