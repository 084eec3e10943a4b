//! The search against backward induction, on random graphs full of cycles.

use super::*;

/// Players move a token along the edges, and one who cannot move loses. The first player moves at
/// even vertices, and loses endless play.
struct Graph(Vec<Vec<usize>>);

impl Game for Graph {
    type Position = usize;
    type Move = usize;
    type Zone = ();
    type Node = ();

    fn key(&self, &vertex: &usize) -> Key {
        Key::default().with(vertex as u64).with(0)
    }

    fn visit(&mut self, &vertex: &usize, children: &mut Vec<Child<usize>>) -> Visit<Self> {
        let guess = Numbers { win: 1, loss: 1 };
        children.extend(self.0[vertex].iter().map(|&by| Child { by, key: self.key(&by), guess }));
        Visit::Open(())
    }

    fn play(&mut self, _: &usize, _: &(), by: usize) -> usize {
        by
    }

    fn won(&mut self, _: &usize, _: &(), _: usize, _: ()) {}

    fn refute(&mut self, _: &usize, _: &mut (), _: usize, _: ()) {}

    fn is_open(&self, _: &(), _: usize) -> bool {
        true
    }

    fn lost(&mut self, _: &usize, _: &()) {}

    fn repetition(&mut self, vertex: &usize, _: usize, _: u16) -> (bool, ()) {
        (vertex % 2 == 1, ())
    }
}

fn first_player_wins(graph: &Graph) -> Vec<bool> {
    let mut wins = vec![false; graph.0.len()];
    for _ in 0..wins.len() {
        for (vertex, edges) in graph.0.iter().enumerate() {
            let mut after = edges.iter().map(|&next| wins[next]);
            wins[vertex] =
                if vertex % 2 == 0 { after.any(|won| won) } else { after.all(|won| won) };
        }
    }
    wins
}

#[test]
fn results_that_lean_on_a_repetition_do_not_leak_to_other_paths() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let pairs = random.usize(2..12);
        let mut edges = |vertex: usize| {
            (0..random.usize(0..4)).map(|_| 2 * random.usize(0..pairs) + (vertex + 1) % 2).collect()
        };
        let mut graph = Graph((0..2 * pairs).map(&mut edges).collect());
        let mut search = Search::new(1 << 16);
        for (vertex, wins) in first_player_wins(&graph).into_iter().enumerate() {
            let solved = search.solve(&mut graph, &vertex, &mut Budget::nodes(1_000_000)).unwrap();
            assert_eq!(solved.won, wins == (vertex % 2 == 0), "{:?} from {vertex}", graph.0);
        }
    }
}

#[test]
fn a_spent_budget_is_no_verdict_and_the_search_can_go_on() {
    let mut chain =
        Graph((0..100).map(|vertex| if vertex < 99 { vec![vertex + 1] } else { vec![] }).collect());
    let mut search = Search::new(0);
    assert!(search.solve(&mut chain, &0, &mut Budget::nodes(10)).is_none());
    assert!(search.solve(&mut chain, &0, &mut Budget::nodes(1000)).unwrap().won);
}
