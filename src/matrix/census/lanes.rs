//! Decides every matrix that has one prefix, with a bit (a lane) for each possible last row.
//!
//! A matrix has four facts, chosen so that each is only ever combined by "or". Taken over all the
//! matrices one move away, they become four facts about moves:
//!
//! ```text
//! plane   of a matrix              of its moves
//!   0     R wins moving second     R has a winning move
//!   1     C wins moving second     C has a winning move
//!   2     R does not win first     C has a safe move
//!   3     C does not win first     R has a safe move
//! ```
//!
//! The four planes of 64 lanes fill one 256-bit register.

use std::sync::OnceLock;

use super::prefix::{Order, Prefixes, UNCHANGED, column_sums, number};
use super::{Line, MAX_SIDE};
use crate::matrix::{Class, Game};

const LANES: usize = u64::BITS as usize;

/// Four planes of 64 lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Word([u64; 4]);

impl Word {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a | e, b | f, c | g, d | h])
    }

    #[inline(always)]
    fn only(self, lanes: u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([a & lanes, b & lanes, c & lanes, d & lanes])
    }

    /// From the facts about moves to the facts about the matrix. A player wins second who wins
    /// first, as the opponent may pass, and leaves the opponent no safe move.
    #[inline(always)]
    fn decide(self) -> Self {
        let [row_wins, column_wins, column_safe, row_safe] = self.0;
        Self([row_wins & !column_safe, column_wins & !row_safe, !row_wins, !column_wins])
    }

    /// The lanes in a class, from the facts about moves.
    #[inline(always)]
    fn of_class(self, class: Class) -> u64 {
        let [row_wins, column_wins, column_safe, row_safe] = self.0;
        let seki = !(row_wins | column_wins);
        match class {
            Class::CompleteSeki => seki & !(row_safe | column_safe),
            Class::SemiCompleteSeki => seki & (row_safe ^ column_safe),
            Class::Seki => seki & row_safe & column_safe,
            Class::RowWins => row_wins & !column_safe,
            Class::ColumnWins => column_wins & !row_safe,
            Class::FirstWins => row_wins & column_wins,
            Class::RowWinsOrDraw => row_wins & !column_wins & column_safe,
            Class::ColumnWinsOrDraw => column_wins & !row_wins & row_safe,
        }
    }
}

/// Carries some lanes from one word to another.
#[derive(Clone, Copy)]
struct Transfer {
    /// The lanes that it fills.
    lanes: u64,
    from: u16,
    to: u16,
    rotation: u32,
}

impl Transfer {
    #[inline(always)]
    fn apply(&self, word: Word) -> Word {
        let ([a, b, c, d], by) = (word.0, self.rotation);
        Word([a.rotate_left(by), b.rotate_left(by), c.rotate_left(by), d.rotate_left(by)])
            .only(self.lanes)
    }
}

/// The fewest transfers for pairs of lanes `(from, to)`, which come in the order of `to`.
fn transfers(pairs: impl Iterator<Item = (usize, usize)>) -> Vec<Transfer> {
    let mut all: Vec<Transfer> = Vec::new();
    for (from, to) in pairs {
        let (lanes, rotation) = (1 << (to % LANES), (to.wrapping_sub(from) % LANES) as u32);
        let (from, to) = ((from / LANES) as u16, (to / LANES) as u16);
        let mut same_word = all.iter_mut().rev().take_while(|known| known.to == to);
        match same_word.find(|known| (known.from, known.rotation) == (from, rotation)) {
            Some(known) => known.lanes |= lanes,
            None => all.push(Transfer { lanes, from, to, rotation }),
        }
    }
    all.shrink_to_fit();
    all
}

/// What is fixed about one word, whatever the prefix.
#[derive(Clone, Default)]
struct Span {
    used: u64,
    /// For each column, the lanes whose last row is zero there.
    zero_at: [u64; MAX_SIDE],
    /// The moves in the last row that lead to earlier words, and those that stay in this one.
    earlier: Vec<Transfer>,
    within: Vec<Transfer>,
}

/// A prefix one move away: its words, and the order in which they have the columns.
pub(super) type Neighbour<'a> = (&'a [Word], Order);

pub(super) struct Lanes {
    game: Game,
    classes: Vec<Class>,
    spans: Vec<Span>,
    /// For each order of the columns, the transfers that undo it; made when first needed.
    shuffles: Vec<OnceLock<Vec<Transfer>>>,
}

impl Lanes {
    /// Lanes that report the matrices of these classes.
    pub fn new(game: Game, classes: Vec<Class>, prefixes: &Prefixes) -> Self {
        let mut spans = vec![Span::default(); Self::words(prefixes)];
        for (lane, line) in prefixes.lines.iter().enumerate() {
            let span = &mut spans[lane / LANES];
            span.used |= 1 << (lane % LANES);
            for (zero, &entry) in span.zero_at.iter_mut().zip(line) {
                *zero |= u64::from(entry == 0) << (lane % LANES);
            }
        }
        let moves = prefixes.lines.iter().enumerate().flat_map(|(lane, line)| {
            let positive = line.iter().zip(prefixes.strides).filter(|&(&entry, _)| entry > 0);
            positive.map(move |(_, stride)| (lane - stride as usize, lane))
        });
        for transfer in transfers(moves) {
            let span = &mut spans[usize::from(transfer.to)];
            if transfer.from == transfer.to { &mut span.within } else { &mut span.earlier }
                .push(transfer);
        }
        let shuffles = vec![OnceLock::new(); (1..=prefixes.width).product()];
        Self { game, classes, spans, shuffles }
    }

    /// The words for one prefix.
    pub fn words(prefixes: &Prefixes) -> usize {
        prefixes.lines.len().div_ceil(LANES)
    }

    /// The most memory that the shuffles can take.
    pub fn bytes(prefixes: &Prefixes) -> u64 {
        (1..=prefixes.width as u64).product::<u64>()
            * (prefixes.lines.len() * size_of::<Transfer>()) as u64
    }

    /// Fills in the words of a prefix, and adds to `hits` the lanes of the wanted classes.
    pub fn decide(
        &self,
        prefixes: &Prefixes,
        prefix: &[Line],
        neighbours: &[Neighbour],
        words: &mut [Word],
        hits: &mut Vec<(usize, Class)>,
    ) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2, which is all that the function requires.
            return unsafe { self.decide_with_avx2(prefixes, prefix, neighbours, words, hits) };
        }
        self.decide_portably(prefixes, prefix, neighbours, words, hits);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn decide_with_avx2(
        &self,
        prefixes: &Prefixes,
        prefix: &[Line],
        neighbours: &[Neighbour],
        words: &mut [Word],
        hits: &mut Vec<(usize, Class)>,
    ) {
        self.decide_portably(prefixes, prefix, neighbours, words, hits);
    }

    #[inline(always)]
    fn decide_portably(
        &self,
        prefixes: &Prefixes,
        prefix: &[Line],
        neighbours: &[Neighbour],
        words: &mut [Word],
        hits: &mut Vec<(usize, Class)>,
    ) {
        self.gather_prefix_moves(prefixes, neighbours, words);
        let sums = column_sums(prefix);
        let has_empty_column = sums[..prefixes.width].contains(&0);
        let has_empty_row = prefix.contains(&Line::default());
        for (index, span) in self.spans.iter().enumerate() {
            let empty_row = if has_empty_row { u64::MAX } else { u64::from(index == 0) };
            let mut empty_column = 0;
            if has_empty_column {
                for column in (0..prefixes.width).filter(|&column| sums[column] == 0) {
                    empty_column |= span.zero_at[column];
                }
            }
            let live = span.used & !(empty_row | empty_column);
            let mut known = words[index];
            for transfer in &span.earlier {
                known = known.or(transfer.apply(words[usize::from(transfer.from)]));
            }
            let (moves, facts) = span.settle(known, live, self.finished(empty_row, empty_column));
            words[index] = facts;
            for &class in &self.classes {
                let mut lanes = moves.of_class(class) & live;
                while lanes != 0 {
                    hits.push((index * LANES + lanes.trailing_zeros() as usize, class));
                    lanes &= lanes - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn gather_prefix_moves(
        &self,
        prefixes: &Prefixes,
        neighbours: &[Neighbour],
        words: &mut [Word],
    ) {
        words.fill(Word::default());
        for (source, order) in neighbours {
            if *order == UNCHANGED {
                for (word, &other) in words.iter_mut().zip(*source) {
                    *word = word.or(other);
                }
            } else {
                for transfer in self.shuffle(prefixes, order) {
                    let word = &mut words[usize::from(transfer.to)];
                    *word = word.or(transfer.apply(source[usize::from(transfer.from)]));
                }
            }
        }
    }

    /// The facts about the lanes in which the game is over.
    #[inline(always)]
    fn finished(&self, empty_row: u64, empty_column: u64) -> Word {
        let drawn = if self.game == Game::SekiI { empty_row & empty_column } else { 0 };
        Word([empty_row & !drawn, empty_column & !drawn, empty_column, empty_row])
    }

    fn shuffle(&self, prefixes: &Prefixes, order: &Order) -> &[Transfer] {
        let width = prefixes.width;
        let smaller_after = |at: usize| order[at..width].iter().filter(|&&c| c < order[at]).count();
        let rank = (0..width).fold(0, |rank, at| rank * (width - at) + smaller_after(at));
        self.shuffles[rank].get_or_init(|| {
            let strides = prefixes.strides_in_order(order);
            transfers(prefixes.lines.iter().map(|line| number(line, &strides) as usize).zip(0..))
        })
    }
}

impl Span {
    /// The facts about the moves and about the matrices of this word, given the moves that leave it.
    ///
    /// Lanes of one word depend on each other, but never in a circle. So a guess, improved until it
    /// stands still, is the answer; and the first guess is nearly right.
    #[inline(always)]
    fn settle(&self, known: Word, live: u64, finished: Word) -> (Word, Word) {
        let mut facts = known.decide().only(live).or(finished);
        loop {
            let mut moves = known;
            for transfer in &self.within {
                moves = moves.or(transfer.apply(facts));
            }
            let better = moves.decide().only(live).or(finished);
            if better == facts {
                return (moves, facts);
            }
            facts = better;
        }
    }
}
