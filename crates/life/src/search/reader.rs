//! The entry to the search. It picks the searcher that fits the size of an area.

use std::sync::Arc;

use goseki_dfpn::Search;

use super::estimate::Estimate;
use super::game::{LocalGame, Posed};
use super::guidance::{Guide, Network, Trainer};
use super::pruning::Pruning;
use super::query::{Query, Searcher};
use super::question::Question;
use super::rules::{Graph, Huge, Nodes};
use super::scene::{AnyGraph, Scene};
use super::threads::Worker;

/// Holds the transposition tables, so that later questions reuse the work of earlier ones. There is
/// one searcher for each width of node set, made when it is first needed.
pub struct Reader {
    settings: Settings,
    narrow: Option<Box<Searcher<u64>>>,
    wide: Option<Box<Searcher<u128>>>,
    huge: Option<Box<Searcher<Huge>>>,
}

#[derive(Clone)]
struct Settings {
    memory: usize,
    network: Arc<Network>,
    trainer: Option<Arc<dyn Trainer>>,
    pruning: Pruning,
    threads: usize,
}

impl Reader {
    /// A reader whose tables and estimates grow to at most this many bytes together.
    pub fn new(memory: usize, network: Arc<Network>) -> Self {
        let (memory, pruning) = (memory / 2, Pruning::ALL);
        Self::with(Settings { memory, network, trainer: None, pruning, threads: 1 })
    }

    /// A reader like this one, with empty tables, that searches on this many threads.
    pub fn with_threads(&self, threads: usize) -> Self {
        Self::with(Settings { threads, ..self.settings.clone() })
    }

    /// A reader like this one, with empty tables and other pruning.
    pub fn with_pruning(&self, pruning: Pruning) -> Self {
        Self::with(Settings { pruning, ..self.settings.clone() })
    }

    /// A reader like this one, with empty tables, whose proofs a trainer learns from.
    pub fn with_trainer(&self, trainer: Arc<dyn Trainer>) -> Self {
        Self::with(Settings { trainer: Some(trainer), ..self.settings.clone() })
    }

    fn with(settings: Settings) -> Self {
        Self { settings, narrow: None, wide: None, huge: None }
    }

    /// The most nodes that all estimates together may keep. They get half of the reader's memory.
    pub fn most_estimated(&self) -> u64 {
        (self.settings.memory / Estimate::NODE_BYTES) as u64
    }

    pub fn pose(&mut self, scene: &Scene, question: &Question) -> &mut dyn Query {
        let Self { settings, narrow, wide, huge } = self;
        match &scene.graph {
            AnyGraph::Narrow(graph) => settings.pose(narrow, 4, graph, scene, question),
            AnyGraph::Wide(graph) => settings.pose(wide, 2, graph, scene, question),
            AnyGraph::Huge(graph) => settings.pose(huge, 8, graph, scene, question),
        }
    }
}

impl Settings {
    /// A new searcher's table gets `1 / parts` of the tables' memory.
    fn pose<'s, N: Nodes>(
        &self,
        searcher: &'s mut Option<Box<Searcher<N>>>,
        parts: usize,
        graph: &Arc<Graph<N>>,
        scene: &Scene,
        question: &Question,
    ) -> &'s mut Searcher<N> {
        let posed = Posed::new(graph, scene.ko, question);
        if let Some(searcher) = searcher {
            searcher.leader.game.pose(posed);
            return searcher;
        }
        let worker = |search| {
            let guide = Guide::new(Arc::clone(&self.network), self.trainer.clone());
            Worker { game: LocalGame::new(posed.clone(), guide, self.pruning), search }
        };
        let leader = worker(Search::for_threads(self.memory / parts, self.threads));
        let helpers = (1..self.threads).map(|_| worker(leader.search.partner())).collect();
        searcher.insert(Box::new(Searcher { leader, helpers, counter: None }))
    }
}
