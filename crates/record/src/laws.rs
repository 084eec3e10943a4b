//! What must hold for any bytes at all. The tests and the fuzzer both check it.

use goseki_go::{Colour, Move, Point, Size};

use super::splice::{AddedNode, Notes};
use super::{Record, Source, Tree, sources};

type Outline = Vec<(Option<usize>, Vec<(String, Vec<String>)>)>;

/// Each node's parent and properties.
fn outline(tree: &Tree) -> Outline {
    let properties = |node: super::Node<'_>| {
        node.properties()
            .map(|it| (it.name().to_owned(), it.values().map(Into::into).collect()))
            .collect()
    };
    tree.nodes().map(|node| (node.parent().map(|it| it.id()), properties(node))).collect()
}

fn trees(bytes: &[u8]) -> impl Iterator<Item = Tree> {
    sources(bytes, None).filter_map(|source| source.ok()?.tree().ok())
}

/// No repair is silent, the repaired text is the same game, and replays agree.
pub fn reading(bytes: &[u8]) {
    for tree in trees(bytes) {
        assert!(tree.repairs.is_empty() || !tree.warnings().is_empty(), "{tree:?}");
        if let Ok(repaired) = tree.clone().well_formed() {
            assert_eq!(outline(&repaired), outline(&tree), "{tree:?} became {repaired:?}");
        }
        let _ = Record::new(tree.clone(), &[2, 1]);
        if let Ok(record) = Record::new(tree, &[]) {
            assert_eq!(record.positions().last().as_ref(), Some(record.end()));
            assert_eq!(record.positions().count(), record.moves().len() + 1);
        }
    }
}

/// Notes at any nodes give a well-formed game with the same main line, and strip back exactly.
pub fn splicing(bytes: &[u8]) {
    let seed = bytes.iter().fold(0_u64, |seed, &byte| seed.wrapping_mul(31) ^ u64::from(byte));
    let mut random = fastrand::Rng::with_seed(seed);
    for clean in trees(bytes).filter_map(|tree| tree.clean().ok()) {
        let text = clean.with_notes(&random_notes(&clean, &mut random), size());
        let annotated = Tree::parse(text).expect("notes leave a game readable");
        assert!(annotated.repairs.is_empty(), "{annotated:?}");
        assert_eq!(main_moves(&annotated), main_moves(&clean), "{annotated:?}");
        let stripped = annotated.clone().clean().expect("notes can be stripped");
        assert_eq!(stripped.text(), clean.text(), "{annotated:?}");
    }
}

/// A game's verbatim tree is its own bytes, whatever their encoding.
pub fn keeping_bytes(bytes: &[u8]) {
    let is_kept = |source: &Source| source.utf16.is_none() && source.is_sgf();
    for source in sources(bytes, None).flatten().filter(is_kept) {
        if let Ok(tree) = source.verbatim_tree() {
            assert_eq!(tree.bytes(), source.bytes, "{tree:?}");
        }
    }
}

/// What another format is turned into is well-formed SGF of a game that can be replayed, and what
/// cannot be read is refused with its line.
pub fn converting(bytes: &[u8]) {
    for source in sources(bytes, None).flatten().filter(|it| it.is_record() && !it.is_sgf()) {
        match source.tree() {
            Ok(tree) => {
                assert!(tree.repairs.is_empty(), "{tree:?}");
                Record::new(tree, &[]).expect("a converted game is a game of Go");
            }
            Err(error) => assert!(error.place().is_some(), "{error}"),
        }
    }
}

pub fn size() -> Size {
    Size::new(3, 3).expect("a board size")
}

fn main_moves(tree: &Tree) -> Vec<String> {
    let nodes = tree.root().main_line();
    nodes.flat_map(|node| node.values("B").chain(node.values("W"))).map(Into::into).collect()
}

fn random_notes(tree: &Tree, random: &mut fastrand::Rng) -> Notes {
    let mut notes = Notes::new();
    for node in tree.nodes() {
        let note = notes.entry(node.id()).or_default();
        let paragraphs = ["Seki.", "a [b] \\ c:", "Seki."].map(str::to_owned);
        note.paragraphs = paragraphs[..random.usize(..=3)].to_vec();
        if random.bool() && !node.values("SQ").any(|point| point == "aa") {
            note.marks.insert("SQ", vec!["aa".to_owned()]);
        }
        let mut added = AddedNode::play(Colour::Black, Move::Play(Point::at(0, 1)));
        added.note.paragraphs = paragraphs[..random.usize(..=1)].to_vec();
        note.variations = vec![vec![added; random.usize(1..3)]; random.usize(..3)];
    }
    notes
}
