//! The search against backward induction, on random graphs full of cycles.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::*;

/// Players move a token along the edges, and one who cannot move loses. The first player moves at
/// even vertices, and loses endless play.
struct Graph {
    edges: Vec<Vec<usize>>,
    baton: Option<Baton>,
    patience: Patience,
    /// The first player's, at each vertex that has any.
    prospects: Vec<f32>,
}

/// Makes two threads take turns, a move each, so that their searches overlap in the same way in
/// every run. Once one thread has dropped its end, the other no longer waits.
struct Baton(Sender<()>, Receiver<()>);

impl Graph {
    fn new(edges: Vec<Vec<usize>>) -> Self {
        Self { edges, baton: None, patience: Patience::Percent(25), prospects: Vec::new() }
    }

    fn random(random: &mut fastrand::Rng) -> Self {
        let pairs = random.usize(2..12);
        let edges = |vertex: usize| {
            (0..random.usize(0..4)).map(|_| 2 * random.usize(0..pairs) + (vertex + 1) % 2).collect()
        };
        let graph = Self::new((0..2 * pairs).map(edges).collect());
        if random.bool() { graph } else { Self { patience: Patience::Nodes(1), ..graph } }
    }
}

impl Game for Graph {
    type Position = usize;
    type Move = usize;
    type Zone = ();
    type Node = usize;

    fn key(&self, &vertex: &usize) -> Key {
        Key::default().with(vertex as u64).with(0)
    }

    fn visit(&mut self, &vertex: &usize, children: &mut Vec<Child<usize>>) -> Visit<Self> {
        let guess = Numbers { win: 1, loss: 1 };
        children.extend(self.edges[vertex].iter().map(|&by| Child {
            by,
            key: self.key(&by),
            guess,
        }));
        Visit::Open(vertex)
    }

    fn play(&mut self, _: &usize, _: &usize, by: usize) -> usize {
        if let Some(Baton(give, take)) = &self.baton {
            let _ = (give.send(()), take.recv());
        }
        by
    }

    fn won(&mut self, _: &usize, _: &usize, _: usize, _: ()) {}

    fn refute(&mut self, _: &usize, _: &mut usize, _: usize, _: ()) {}

    fn is_open(&self, _: &usize, _: usize) -> bool {
        true
    }

    fn lost(&mut self, _: &usize, _: &usize) {}

    fn repetition(&mut self, vertex: &usize, _: usize, _: u16) -> (bool, ()) {
        (vertex % 2 == 1, ())
    }

    fn prospects(&self, &vertex: &usize) -> f32 {
        self.prospects.get(vertex).map_or(0.0, |it| if vertex % 2 == 0 { *it } else { -it })
    }

    fn patience(&self) -> Patience {
        self.patience
    }
}

fn first_player_wins(graph: &Graph) -> Vec<bool> {
    let mut wins = vec![false; graph.edges.len()];
    for _ in 0..wins.len() {
        for (vertex, edges) in graph.edges.iter().enumerate() {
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
        let mut graph = Graph::random(&mut random);
        let mut search = Search::new(1 << 16);
        for (vertex, wins) in first_player_wins(&graph).into_iter().enumerate() {
            let solved = search.solve(&mut graph, &vertex, &mut Budget::nodes(1_000_000)).unwrap();
            assert_eq!(solved.won, wins == (vertex % 2 == 0), "{:?} from {vertex}", graph.edges);
        }
    }
}

#[test]
fn two_threads_on_one_table_agree_with_backward_induction() {
    let (mut random, mut overlaps) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..300 {
        let mut graph = Graph::random(&mut random);
        let (wins, edges, patience) =
            (first_player_wins(&graph), graph.edges.clone(), graph.patience);
        let check = |search: &mut Search<Graph>, graph: &mut Graph, vertex, budget: &mut Budget| {
            let won = search.solve(graph, &vertex, budget).map(|solved| solved.won);
            assert_eq!(won, Some(wins[vertex] == (vertex % 2 == 0)), "{edges:?} from {vertex}");
        };
        // One thread solves the even vertices, and the other the odd ones.
        let solve_half = |mut search: Search<Graph>, first: usize, baton: Baton| {
            if first == 1 {
                let _ = baton.1.recv();
            }
            let mut graph = Graph { baton: Some(baton), patience, ..Graph::new(edges.clone()) };
            let mut budget = Budget::nodes(1_000_000);
            for vertex in (first..edges.len()).step_by(2) {
                check(&mut search, &mut graph, vertex, &mut budget);
            }
            budget.spent()
        };
        let mut search = Search::for_threads(1 << 16, 2);
        let ((to_odd, from_even), (to_even, from_odd)) = (channel(), channel());
        let nodes = std::thread::scope(|scope| {
            let odd = scope.spawn(|| solve_half(search.partner(), 1, Baton(to_even, from_even)));
            [solve_half(search.partner(), 0, Baton(to_odd, from_odd)), odd.join().unwrap()]
        });
        overlaps += usize::from(nodes.iter().all(|&nodes| nodes > edges.len() as u64 / 2));
        // The table is shared, so a third search has every answer without spending a node.
        for vertex in 0..edges.len() {
            check(&mut search, &mut graph, vertex, &mut Budget::nodes(0));
        }
    }
    assert!(overlaps > 100, "both threads searched in only {overlaps} graphs");
}

#[test]
fn a_spent_budget_is_no_verdict_and_the_search_can_go_on() {
    let mut chain = Graph::new(
        (0..100).map(|vertex| if vertex < 99 { vec![vertex + 1] } else { vec![] }).collect(),
    );
    let mut search = Search::new(0);
    assert!(search.solve(&mut chain, &0, &mut Budget::nodes(10)).is_none());
    assert!(search.solve(&mut chain, &0, &mut Budget::nodes(1000)).unwrap().won);
}

/// The first move leads down a long line that never looks harder than at its start. The second wins at once.
#[test]
fn a_move_that_only_looks_cheap_does_not_starve_the_next() {
    let is_solved = |patience| {
        let mut edges: Vec<Vec<usize>> = (1..=200).map(|next| vec![next]).collect();
        edges[0].push(201);
        edges.extend([vec![], vec![]]);
        let mut graph = Graph { patience, ..Graph::new(edges) };
        Search::new(1 << 16).solve(&mut graph, &0, &mut Budget::nodes(50)).is_some()
    };
    assert_eq!([Patience::Percent(25), Patience::Nodes(10)].map(is_solved), [false, true]);
}

/// Two moves lead down long lines, and only the second wins. All along, the first looks bad.
#[test]
fn the_move_whose_search_goes_well_gets_the_nodes() {
    let nodes = |of_first: f32| {
        let mut edges: Vec<Vec<usize>> = (1..=62).map(|next| vec![next]).collect();
        (edges[0], edges[30], edges[61]) = (vec![1, 31], vec![], vec![]);
        let prospects = (0..62).map(|it| if it <= 30 { of_first } else { 0.5 }).collect();
        let mut graph = Graph { patience: Patience::Nodes(10), prospects, ..Graph::new(edges) };
        let mut search = Search::new(1 << 20);
        let solved = search.solve(&mut graph, &0, &mut Budget::nodes(100_000)).unwrap();
        assert_eq!((solved.won, solved.by), (true, Some(31)));
        search.work(graph.key(&1))
    };
    assert!(4 * nodes(-0.5) < nodes(0.5), "{} {}", nodes(-0.5), nodes(0.5));
}
