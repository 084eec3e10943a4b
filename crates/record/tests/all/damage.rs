use sgf_parse::go::Prop;
use sgf_parse::{SgfNode, SgfProp};

use super::{moves, read, refusal, warnings};
use goseki_record::write::{Draft, Properties};
use goseki_record::{Node, Tree, laws, records};

/// Each holds the moves A3 and B2: the text, a word of its warning, and its repair.
const DAMAGED: &[(&str, &str, &str)] = &[
    ("(;SZ[3];B[aa];W[bb]", "parenthesis is missing", "(;SZ[3];B[aa];W[bb])"),
    (";SZ[3];B[aa];W[bb])", "opening parenthesis", "(;SZ[3];B[aa];W[bb])"),
    ("(;SZ[3];B[aa]));W[bb])", "before more moves", "(;SZ[3];B[aa];W[bb])"),
    ("(;SZ[3];B[aa];W[bb]))", "too many", "(;SZ[3];B[aa];W[bb]))"),
    ("(SZ[3];B[aa];W[bb])", "semicolon", "(;SZ[3];B[aa];W[bb])"),
    ("(;SZ[3];B[aa]W[bb])", "semicolon", "(;SZ[3];B[aa];W[bb])"),
    ("(;SZ[3];B[aa]()(;W[bb]))", "no node", "(;SZ[3];B[aa](;W[bb]))"),
    ("(;SZ[3];B[aa]((;W[bb])(;W[cc])))", "no node", "(;SZ[3];B[aa](;W[bb])(;W[cc]))"),
    ("(;SZ[3];B[aa](;W[bb]);W[cc])", "after a variation", "(;SZ[3];B[aa](;W[bb])(;W[cc]))"),
    ("(;sz[3];b[aa];w[bb])", "lower case", "(;SZ[3];B[aa];W[bb])"),
    ("(;SZ[3];B[aa]C[Al [4k]: hi];W[bb])", "backslash", "(;SZ[3];B[aa]C[Al [4k\\]: hi];W[bb])"),
    ("(;SZ[3];B[aa]C[[1][2] x];W[bb])", "backslash", "(;SZ[3];B[aa]C[[1\\][2\\] x];W[bb])"),
    ("(;SZ[3];B[aa]C[(a [b]) c];W[bb])", "backslash", "(;SZ[3];B[aa]C[(a [b\\]) c];W[bb])"),
    ("(;SZ[3]C[[a] Bo [b]];B[aa];W[bb])", "backslash", "(;SZ[3]C[[a\\] Bo [b\\]];B[aa];W[bb])"),
    ("(;SZ[3];B[aa]C[nice;W[bb]", "no closing ]", "(;SZ[3];B[aa]C[nice];W[bb])"),
    ("(;SZ[3];B[aa;W[bb])", "no closing ]", "(;SZ[3];B[aa];W[bb])"),
    ("(;SZ[3]KM[6;B[aa];W[bb])", "no closing ]", "(;SZ[3]KM[6];B[aa];W[bb])"),
    ("(;SZ[3];B[aa];W[bb];B[c", "stops inside", "(;SZ[3];B[aa];W[bb];)"),
    ("(;SZ[3];B[aa];W[bb]C[so\\", "stops inside", "(;SZ[3];B[aa];W[bb]C[so\\\\])"),
    (
        "(;\x1B[1;31mSZ[3]PB[Al]\x1B[mC[x];B[aa];W[bb])",
        "no property",
        "(;SZ[3]PB[Al]C[x];B[aa];W[bb])",
    ),
    ("(;SZ[3]PB[Al] oops;B[aa],;W[bb])", "no property", "(;SZ[3]PB[Al] ;B[aa];W[bb])"),
];

#[test]
fn damage_loses_no_move_and_is_reported_and_repaired() {
    for &(text, warning, repaired) in DAMAGED {
        let record = read(text);
        assert_eq!(moves(&record), "A3 B2", "{text}");
        assert!(warnings(&record).contains(warning), "{text}: {}", warnings(&record));
        assert_eq!(record.tree().clone().well_formed().unwrap().text(), repaired);
    }
}

#[test]
fn old_and_unusual_spellings_need_no_warning() {
    for text in [
        "See (round 2) [club] (;-)\n(;SZ[3];B[aa];W[bb])\n-- \nAl",
        "\u{FEFF}( ;SiZe [3]\r\n;BL[9]Black[aa]\t;White\n[bb];)",
        "(;SZ[3]KM[]HA[]X1[y]LB[aa:[][bb:x]C[(;B[cc\\]) \\\\](;B[aa](;W[bb])))",
        "(;;SZ[3];B[aa];W[bb])",
    ] {
        let record = read(text);
        assert_eq!((moves(&record), warnings(&record)), ("A3 B2".into(), String::new()), "{text}");
    }
}

#[test]
fn a_game_that_is_valid_as_it_stands_is_not_repaired() {
    for text in [
        "(;SZ[3];B[aa]C[try ;W[cc];W[bb])",
        "(;SZ[3]GN[or (;B[cc];B[aa];W[bb])",
        "(;SZ[3];B[aa]C[c:\\];W[cc];W[bb])",
        "(;SZ[3];B[aa]C[a [b];White [bb])",
        "(;SZ[3];B[aa]C[a [b][c];W[bb])",
    ] {
        let record = read(text);
        assert_eq!(moves(&record), "A3 B2", "{text}");
        assert_eq!(record.tree().clone().well_formed().unwrap().text(), text);
    }
    assert!(warnings(&read("(;C[try ;W[cc])")).contains("column 8: a text ends like a move"));
}

#[test]
fn a_flaw_in_every_node_is_one_warning_with_the_first_place() {
    assert_eq!(
        warnings(&read("(;SZ[3]\nC[é];B[aa]!;W[bb]!;B[cc]!)")),
        "line 2, column 11: text that is no property was ignored (and 2 more like it)"
    );
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, error) in [
        ("(;SZ[9]\n;B[aa] ;W[pd])", "line 2, column 8: move 2: W[pd] is off the 9x9 board"),
        ("(;GM[1];B[33])", "line 1, column 8: move 1: B[33] is not a move"),
        ("(;SZ[9]AB[aa:kk])", "line 1, column 2: AB[aa:kk] is off the 9x9 board"),
        ("(;SZ[26])", "line 1, column 2: SZ[26] is not a board size from 1x1 to 25x25"),
        ("(;GM[3])", "GM[3] is not Go, which is GM[1]"),
        (" \n", "the file is empty"),
        ("<html>(404) [home]</html>", "this is a web page or XML, not SGF or a diagram"),
        (
            "\x7FELF\0\0\0(AB[;",
            "this is a binary file, or UTF-16 with no byte order mark (`encoding` utf-16le reads that)",
        ),
    ] {
        assert_eq!(refusal(text), error);
    }
}

#[test]
fn hex_is_sent_to_its_own_command() {
    for text in [
        "(;GM[11]SZ[5];B[c3])",
        "(;EV[hex.ch.1]SZ[5];W[ab];B[bb])",
        "(;EV[null]SZ[5];W[ab];B[swap])",
        "(;EV[null]SZ[5]SO[http://www.littlegolem.com];W[ab];B[bb])",
    ] {
        assert!(refusal(text).contains("seki hex solve"), "{text}");
    }
    assert_eq!(moves(&read("(;EV[null]SZ[5]SO[http://www.littlegolem.com];B[ab])")), "A4");
}

#[test]
fn a_cut_game_does_not_swallow_the_next() {
    let file = "(;SZ[3];B[aa]\n(;GM[1]SZ[5];B[bb])\n(;SZ[3];B[pp])";
    let games: Vec<_> = records(file.as_bytes()).collect();
    assert_eq!(moves(games[0].as_ref().unwrap()), "A3");
    assert_eq!(moves(games[1].as_ref().unwrap()), "B4");
    assert_eq!(games[2].as_ref().unwrap_err().place(), Some((3, 8)));
}

#[test]
fn a_deep_tree_needs_no_stack() {
    let text = format!("(;SZ[3]{}{})", "(;B[](;W[]".repeat(50_000), ")".repeat(100_000));
    let work = move || {
        laws::splicing(&text.as_bytes()[..50_000]);
        read(&text).clone().moves().len()
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), 100_000);
}

#[test]
fn a_game_past_a_limit_is_refused() {
    assert!(refusal(format!("(;{})", ";".repeat(1_000_000))).contains("1000000 nodes"));
    let endless = std::io::Read::chain(&b"(;C["[..], std::io::repeat(b'x'));
    let errors: Vec<String> = records(endless).map(|it| it.unwrap_err().to_string()).collect();
    assert_eq!(errors, ["line 1, column 1: no game ends within 32 MB, the limit for a game"]);
}

fn assert_same(ours: Node<'_>, theirs: &SgfNode<Prop>) {
    let parsed = |it: goseki_record::tree::Property<'_>| {
        Prop::new(it.name().to_owned(), it.values().map(Into::into).collect())
    };
    assert_eq!(ours.properties().map(parsed).collect::<Vec<_>>(), theirs.properties);
    assert_eq!(ours.children().count(), theirs.children.len());
    ours.children().zip(&theirs.children).for_each(|(ours, theirs)| assert_same(ours, theirs));
}

#[test]
fn well_formed_trees_are_read_as_sgf_parse_reads_them() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut draft = Draft::new(Properties::default());
        for count in 1..random.usize(1..12) {
            let letters = random.usize(..8);
            let text: String = (0..letters)
                .filter_map(|_| {
                    random.choice([
                        "[", "]", "(", ")", ";", "\\", " ", "B", "é", "\n", ";W[dd", "Al [",
                    ])
                })
                .collect();
            let name = ["C", "PB", "XY"][random.usize(..3)];
            draft.add(
                random.usize(..count),
                Properties::default().text(name, &text).text("W", "ab"),
            );
        }
        let tree = Tree::parse(draft.to_string()).unwrap();
        assert!(tree.repairs.is_empty(), "{draft}");
        assert_same(tree.root(), &sgf_parse::go::parse(&draft.to_string()).unwrap()[0]);
    }
}

#[test]
fn the_laws_hold_for_mangled_files() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..20_000 {
        let mut bytes = DAMAGED[round % DAMAGED.len()].0.as_bytes().to_vec();
        for _ in 0..random.usize(..5) {
            let at = random.usize(..bytes.len());
            match random.choice(b"[]();\\ BC\n\xE9\0\0\0\0") {
                Some(0) | None => drop(bytes.remove(at)),
                Some(&byte) => bytes.insert(at, byte),
            }
        }
        laws::reading(&bytes);
        laws::splicing(&bytes);
        laws::keeping_bytes(&bytes);
    }
}

#[test]
fn a_long_run_of_stray_digits_is_passed_over() {
    let record = read(format!("(;SZ[3];B[aa]{};W[bb])", "1".repeat(1_000_000)));
    assert_eq!(moves(&record), "A3 B2");
    assert!(warnings(&record).contains("no property"));
}
