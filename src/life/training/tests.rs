use fastrand::Rng;

use super::gradient::{Gradient, transposed};
use super::lesson::Lesson;
use super::practice::{Example, Practice};
use super::{descent, split};
use crate::life::guess::Guide;
use crate::life::network::vector::{Task, Vector};
use crate::life::network::{Layer, Network};
use crate::search::Budget;

/// The bytes of some lessons.
fn practise(nodes: u64) -> Vec<u8> {
    let (guide, mut bytes) = (Guide::Network(Network::trained()), Vec::new());
    let note = &mut |example: Example| Lesson::new(&example).write(&mut bytes);
    Practice { guide, pupil: guide, patience: 200, random: &mut Rng::with_seed(1), note }
        .run(&mut Budget::nodes(nodes));
    bytes
}

#[test]
fn the_weights_fit_the_input_as_it_is_read_today() {
    let errors = descent::examine(Network::trained(), &split(&practise(5_000)));
    assert!(errors.wins > 30, "{errors}");
    assert!(errors.right_results * 10 > errors.lessons * 8, "{errors}");
    assert!(errors.right_moves * 10 > errors.wins * 6, "{errors}");
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let (bytes, mut random) = (practise(1_000), Rng::with_seed(2));
    let (lessons, network) = (split(&bytes), descent::untrained(&mut random));
    let (mut gradient, turned) = (Gradient::new(), transposed(&network));
    for mut bytes in lessons.iter().copied() {
        gradient.add(&network, &turned, &Lesson::read(&mut bytes).unwrap());
    }
    let mut checked = 0;
    while checked < 30 {
        let (row, at) = (random.usize(..network.0.len()), random.usize(..network.0[0].0.len()));
        let found = f64::from(gradient.sums[row].0[at]);
        if found.abs() > 0.1 {
            let [below, above] = [-0.001, 0.001].map(|step| {
                let mut moved = Network(network.0.clone());
                moved.0[row].0[at] += step;
                descent::examine(&moved, &lessons).loss
            });
            let slope = (above - below) / 0.002;
            assert!((slope - found).abs() < 0.03 + found.abs() / 10.0, "{slope} and {found}");
            checked += 1;
        }
    }
}

#[test]
fn every_processor_gets_the_same_bits() {
    struct Run<'a>(&'a Lesson, &'a mut Vec<Vector>);
    impl Task for Run<'_> {
        #[inline(always)]
        fn run<const BLOCK: usize>(self) {
            Network::trained().run::<BLOCK>(&self.0.input, self.1, &mut Layer::default());
        }
    }
    let bytes = practise(1_000);
    let lessons = split(&bytes);
    assert!(lessons.len() > 5);
    for mut bytes in lessons {
        let (lesson, mut widest, mut plain) = (Lesson::read(&mut bytes).unwrap(), vec![], vec![]);
        Run(&lesson, &mut widest).run_widest();
        Run(&lesson, &mut plain).run::<1>();
        assert!(widest.iter().map(|it| it.0).eq(plain.iter().map(|it| it.0)));
    }
}
