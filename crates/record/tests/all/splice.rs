use goseki_go::Colour;

use goseki_record::splice::{AddedNode, Note, Notes};
use goseki_record::{Tree, laws};

const ORIGINAL: &str = "(;SZ[3];B[aa]C[Mine.]SQ[bb];W[cc])";
const ANNOTATED: &str = "(;SZ[3];B[aa]C[Mine.\n\nSeki: yes.]SQ[bb][ab]\
    GOSEKI[1][C:Seki: yes.][SQ:ab][fork](;W[cc]C[Seki: yes.]SQ[ab]\
    GOSEKI[1][comment][C:Seki: yes.][SQ:ab]\n\
    (;C[The line ends here. The other variations are proofs.]\
    GOSEKI[1][node][comment][C:The line ends here. The other variations are proofs.])\n\
    (;B[ba]GOSEKI[1][node]))\n(;B[ba]GOSEKI[1][node]))";

fn strip(text: &str) -> String {
    Tree::parse(text).unwrap().clean().unwrap().text().to_owned()
}

#[test]
fn notes_follow_what_the_user_has() {
    let note = Note {
        paragraphs: vec!["Seki: yes.".to_owned()],
        marks: [("SQ", vec!["ab".to_owned()])].into(),
        variations: vec![vec![AddedNode::play(Colour::Black, "B3".parse().unwrap())]],
    };
    let notes = Notes::from([(1, note.clone()), (2, note)]);
    assert_eq!(Tree::parse(ORIGINAL).unwrap().with_notes(&notes, laws::size()), ANNOTATED);
    assert_eq!(strip(ANNOTATED), ORIGINAL);
}

#[test]
fn what_the_user_wrote_since_is_kept() {
    for (ours, edited, stripped) in [
        ("yes.]SQ[bb]", "yes.\n\nWhy?]SQ[bb]", "(;SZ[3];B[aa]C[Mine.\n\nWhy?]SQ[bb];W[cc])"),
        ("yes.]SQ[bb]", "yes. Why?]SQ[bb]", "(;SZ[3];B[aa]C[Mine.\n\n Why?]SQ[bb];W[cc])"),
        ("yes.]SQ[bb]", "no!]SQ[bb]", "(;SZ[3];B[aa]C[Mine.\n\nSeki: no!]SQ[bb];W[cc])"),
        ("yes.]SQ[ab]", "yes.\n\nOh]SQ[ab][ca]", "(;SZ[3];B[aa]C[Mine.]SQ[bb];W[cc]C[Oh]SQ[ca])"),
        (
            ")\n(;B[ba]GOSEKI[1][node]))\n",
            ")(;B[cb]))\n",
            "(;SZ[3];B[aa]C[Mine.]SQ[bb];W[cc](;B[cb]))",
        ),
        ("[node]))\n", "[node]))(;W[ac])\n", "(;SZ[3];B[aa]C[Mine.]SQ[bb](;W[cc])(;W[ac]))"),
        // A proof that the user went on with stays, and stays off the main line.
        (
            "[node]))\n",
            "[node];W[ac]))\n",
            "(;SZ[3];B[aa]C[Mine.]SQ[bb];W[cc]\n(;)\n(;B[ba];W[ac]))",
        ),
    ] {
        assert!(ANNOTATED.contains(ours));
        assert_eq!(strip(&ANNOTATED.replacen(ours, edited, 1)), stripped, "{edited}");
    }
}

#[test]
fn notes_are_still_found_after_an_editor_saved_the_file() {
    let saved = "(;SZ[3]\r\n;GOSEKI[1][C:Seki\\: yes.][SQ:ab][fork]B[aa]SQ[ab][bb]\
        C[Mine.\r\n\r\nSeki\\: y\\\r\nes.]\r\n(;W[cc])(;GOSEKI[1][node]B[ba]))";
    assert_eq!(strip(saved), "(;SZ[3]\r\n;B[aa]SQ[bb]C[Mine.]\r\n;W[cc])");
}

#[test]
fn text_after_the_game_is_not_taken_for_the_rest_of_a_marker() {
    assert_eq!(strip(&format!("{ANNOTATED} x];W[ab]")), format!("{ORIGINAL} x];W[ab]"));
}

#[test]
fn a_later_format_is_refused() {
    let error = Tree::parse("(;GOSEKI[2][new])").unwrap().clean().unwrap_err();
    assert!(error.to_string().contains("format 2"));
}
