//! The node count signature: the nodes of some fixed searches, which are the same on every machine.
//! A change that is not meant to alter the search must leave it alone. One that is says so in its
//! commit.

use goseki_dfpn::Budget;
use goseki_record::Record;

use crate::problem::{self, Solver};
use crate::{fight, score};

#[test]
fn the_node_count_signature_holds() {
    let record =
        |name: &str| Record::read(&std::fs::read(format!("examples/{name}")).unwrap()).unwrap();
    let mut budget = Budget::nodes(10_000_000);
    for name in ["game.sgf", "nakade.sgf", "kinds/double-ko.txt", "kinds/bent-four.txt"] {
        fight::analyze(&record(name).end().board, &fight::Options::default(), &mut budget);
        score::score(record(name).end(), &score::Options::default(), &mut budget);
    }
    for name in ["problems/corner-six.sgf", "problems/race.sgf"] {
        let (position, options) = (record(name).start(), problem::Options::default());
        Solver::new(1 << 22, 1).solve(&position, &options, &mut budget).unwrap();
    }
    assert_eq!(budget.spent(), 198_137);
}
