//! Sites: groups of weak chains whose lives may depend on each other. A fight is always within one
//! site.

use goseki_go::{Board, Chain, Colour, PointSet};
use goseki_life::{Frame, Proposal, Setting, Walls, is_pure};
use goseki_matrix::Class;
use goseki_matrix::liberty::OnBoard;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{NodeIndex, UnGraph};

use super::effort;
use super::triage::LARGEST_RACE;
use super::weak_chains::{ROOM, WeakChains};

/// A chain of this many stones is too long for a nakade.
const LONG_CHAIN: usize = 7;

/// A chain that may not be able to live by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Member {
    pub chain: Chain,
    /// The empty points that matter to it: its liberties and the spaces that they lie in.
    pub reach: PointSet,
    /// Whether one of those spaces is too large to read, so that `reach` holds only its edge.
    pub leaks: bool,
    /// Whether one of them touches no enemy stone.
    pub has_eye: bool,
    /// Whether such a space is no false eye.
    pub has_real_eye: bool,
}

impl Member {
    pub fn size(&self) -> usize {
        self.chain.stones.len()
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.chain.stones.grown().intersects(&other.chain.stones)
    }

    pub fn shares_liberty(&self, other: &Self) -> bool {
        self.chain.liberties.intersects(&other.chain.liberties)
    }
}

/// Chains whose lives may depend on each other. Every other chain near them is a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Site {
    pub members: Vec<Member>,
}

/// A site's stones and points, and the stones beside them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SiteKey([PointSet; 4]);

impl SiteKey {
    /// Whether it has all the other's stones, and at most one empty point fewer.
    pub fn is_as_hard_as(&self, Self([stones, points, ..]): &Self) -> bool {
        stones.is_subset(&self.0[0]) && self.0[1].len() + 1 >= points.len()
    }
}

/// Groups chains into sites, keeping their order. Two chains are in one site if an empty point
/// matters to both. They are also if they touch and one has a stone in `shaky`, since its capture
/// would give the other liberties.
pub(super) fn sites(members: &[Member], shaky: &PointSet) -> Vec<Site> {
    let mut graph = UnGraph::<&Member, ()>::with_capacity(members.len(), 2 * members.len());
    for member in members {
        let node = graph.add_node(member);
        let beside = member.chain.stones.grown();
        for earlier in graph.node_indices().take(node.index()) {
            let other = graph[earlier];
            if member.reach.intersects(&other.reach)
                || beside.intersects(&other.chain.stones)
                    && (member.chain.stones | other.chain.stones).intersects(shaky)
            {
                graph.add_edge(earlier, node, ());
            }
        }
    }
    let site = |mut nodes: Vec<NodeIndex>| {
        nodes.sort_unstable();
        Site { members: nodes.into_iter().map(|node| *graph[node]).collect() }
    };
    kosaraju_scc(&graph).into_iter().map(site).collect()
}

pub(super) fn stones_of<'a>(members: impl IntoIterator<Item = &'a Member>) -> PointSet {
    PointSet::union(members.into_iter().map(|member| member.chain.stones))
}

fn is_won(class: Class) -> bool {
    matches!(class, Class::RowWins | Class::ColumnWins)
}

impl Site {
    /// The site of just these chains.
    pub fn of(board: &Board, stones: &PointSet) -> Self {
        let mut members = WeakChains::new(board, ROOM).members(stones);
        members.retain(|member| member.chain.stones.intersects(stones));
        Self { members }
    }

    /// The site of what is left of these stones on the board before or after a move, unless that is no race or is
    /// too large to read.
    pub fn moved(&self, from: &Board, to: &Board) -> Option<Self> {
        let stones = self.stones() - from.changed(to);
        let mut parts = sites(&WeakChains::new(to, ROOM).members(&stones), &PointSet::EMPTY);
        parts.retain(|part| part.stones().intersects(&stones));
        let site = Self { members: parts.into_iter().flat_map(|part| part.members).collect() };
        let is_large = site.points().len() > LARGEST_RACE && !is_pure(to, &site.chains());
        (site.pairs().next().is_some() && !is_large).then_some(site)
    }

    pub fn side(&self, colour: Colour) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.chain.colour == colour)
    }

    /// Each black chain with each white one.
    pub fn pairs(&self) -> impl Iterator<Item = (&Member, &Member)> {
        self.side(Colour::Black)
            .flat_map(|black| self.side(Colour::White).map(move |white| (black, white)))
    }

    /// A side's longest chains.
    pub fn longest(&self, colour: Colour) -> impl Iterator<Item = &Member> + Clone {
        let longest = self.side(colour).map(Member::size).max();
        self.side(colour).filter(move |member| Some(member.size()) == longest)
    }

    pub fn stones(&self) -> PointSet {
        stones_of(&self.members)
    }

    pub fn stones_of(&self, colour: Colour) -> PointSet {
        stones_of(self.side(colour))
    }

    /// The empty points in play.
    pub fn points(&self) -> PointSet {
        PointSet::union(self.members.iter().map(|member| member.reach))
    }

    pub fn leaks(&self) -> bool {
        self.members.iter().any(|member| member.leaks)
    }

    pub fn chains(&self) -> Vec<PointSet> {
        self.members.iter().map(|member| member.chain.stones).collect()
    }

    /// The site's chains as stakes.
    pub fn frame(&self, setting: &Setting, walls: Walls) -> Option<Frame> {
        Frame::new(setting, &Proposal::new(self.chains(), self.points(), walls))
    }

    /// The same for a first look, in which every other chain is assumed to live.
    pub fn first_frame(&self, setting: &Setting) -> Option<Frame> {
        self.frame(setting, Walls::Assumed(setting.board.occupied()))
    }

    /// The frame to guess in, given the first one. Only where the site leaks does the rim need a likelier owner.
    pub fn likely_frame(&self, first: &Frame) -> Frame {
        self.leaks().then(|| first.likely()).flatten().unwrap_or_else(|| first.clone())
    }

    /// The class of the site's liberty game, if so many of its positions tell. It is only a guess at the
    /// verdict.
    pub fn with_eyes(&self, board: &Board, positions: u64) -> Option<Class> {
        self.pairs().next()?;
        OnBoard::new(board, &(self.stones() | self.points()))?.game.class_within(positions)
    }

    /// Whether the site is small and closed, and a seki at a glance at its liberty game.
    pub fn looks_like_seki(&self, board: &Board) -> bool {
        self.pairs().any(|(black, white)| black.shares_liberty(white))
            && OnBoard::exact(board, &(self.stones() | self.points()))
                .and_then(|it| it.game.class_within(effort::GLANCE))
                .is_some_and(Class::is_seki)
    }

    /// Whether the liberty game of a site of any size is a seki.
    pub fn counts_as_seki(&self, board: &Board) -> bool {
        self.with_eyes(board, effort::LIBERTY_GAME).is_some_and(Class::is_seki)
    }

    /// Whether long chains are shut in together, in a seki or in a close race of two, which may
    /// have stones in their eyes. The playouts cannot count so far, and no pair need look like a seki.
    pub fn is_long_race(&self, board: &Board) -> bool {
        let is_long = |it: &&Member| it.size() >= LONG_CHAIN;
        let is_in_eye = |it: &Member| {
            ((it.reach | it.chain.stones).grown() & board.occupied()).is_subset(&self.stones())
        };
        let is_of_two =
            Colour::BOTH.iter().all(|&side| self.side(side).filter(is_long).count() == 1);
        let fits = |it: &Member| !it.leaks && (is_long(&it) || is_of_two && is_in_eye(it));
        let is_close = |class: Class| class.is_seki() || is_of_two && !is_won(class);
        self.members.iter().all(fits)
            && self.with_eyes(board, effort::LIBERTY_GAME).is_some_and(is_close)
    }

    /// Whether one side wins that game whoever starts. A chain in atari may be the bait of a hanezeki,
    /// which the game does not see.
    pub fn looks_won(&self, board: &Board, positions: u64) -> bool {
        self.members.iter().all(|it| it.size() == 1 || it.chain.liberties.len() > 1)
            && self.with_eyes(board, positions).is_some_and(is_won)
    }

    pub fn key(&self, board: &Board) -> SiteKey {
        let (stones, points) = (self.stones(), self.points());
        let near = |colour| (stones | points).grown() & board.stones(colour);
        SiteKey([stones, points, near(Colour::Black), near(Colour::White)])
    }

    /// The sites that are left when the chains in `walls` are taken to be alive.
    pub fn without(&self, walls: &PointSet, shaky: &PointSet) -> Vec<Self> {
        let rest = self.members.iter().filter(|member| !member.chain.stones.intersects(walls));
        sites(&rest.copied().collect::<Vec<_>>(), shaky)
    }
}
