//! Decides every matrix that has one prefix, with a bit (a lane) for each possible last row.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::line::{Line, MAX_SIDE};
use super::prefix::{Order, Prefixes, UNCHANGED, column_sums, number};
use crate::bitsliced::{LANES, Planes, Transfer, Word, include, transfers};
use crate::{Class, Game};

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

/// Fills in the words of a prefix, and adds to `hits` the lanes of the wanted classes.
pub(super) struct Decide<'a> {
    pub lanes: &'a Lanes,
    pub prefixes: &'a Prefixes,
    pub prefix: &'a [Line],
    pub neighbours: &'a [Neighbour<'a>],
    pub words: &'a mut [Word],
    pub hits: &'a mut Vec<(usize, Class)>,
}

impl Decide<'_> {
    #[inline(always)]
    pub fn run<S: Simd>(mut self, simd: S) {
        self.gather_prefix_moves(simd);
        let Self { lanes, prefixes, prefix, words, hits, .. } = self;
        let sums = column_sums(prefix);
        let empty: ArrayVec<_, MAX_SIDE> =
            (0..prefixes.width).filter(|&at| sums[at] == 0).collect();
        let has_empty_row = prefix.contains(&Line::default());
        let only_sekis = lanes.classes.iter().all(|class| class.is_seki());
        for (index, span) in lanes.spans.iter().enumerate() {
            let empty_row = if has_empty_row { u64::MAX } else { u64::from(index == 0) };
            let empty_column = empty.iter().fold(0, |set, &column| set | span.zero_at[column]);
            let mut known = Planes::load(simd, &words[index]);
            for transfer in &span.earlier {
                known = known
                    .or(Planes::load(simd, &words[usize::from(transfer.from)]).carried(transfer));
            }
            let (moves, facts) = known.settle(&span.within, lanes.game, [empty_row, empty_column]);
            words[index] = facts.store();
            let (moves, live) = (moves.store(), span.used & !(empty_row | empty_column));
            if only_sekis && moves.sekis() & live == 0 {
                continue;
            }
            for &class in &lanes.classes {
                let mut found = moves.of_class(class) & live;
                while found != 0 {
                    hits.push((index * LANES + found.trailing_zeros() as usize, class));
                    found &= found - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn gather_prefix_moves<S: Simd>(&mut self, simd: S) {
        let words = &mut *self.words;
        words.fill(Word::default());
        for (source, order) in self.neighbours {
            if *order == UNCHANGED {
                include(simd, words, source);
                continue;
            }
            for transfer in self.lanes.shuffle(self.prefixes, order) {
                let carried =
                    Planes::load(simd, &source[usize::from(transfer.from)]).carried(transfer);
                let word = &mut words[usize::from(transfer.to)];
                *word = Planes::load(simd, word).or(carried).store();
            }
        }
    }
}
