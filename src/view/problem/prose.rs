//! The sentences for a problem's answer and for the audit of its tree. Like those for a fight, they
//! suit a terminal and an SGF comment alike.

use goseki_go::{Board, Colour, Move};
use goseki_life::{Finding, Outcome};
use strum::EnumMessage;

use crate::audit::{Added, Addition, Answer, Audit, Check, Kind, Objection, Source};
use crate::problem::{Alternative, Goal, Grade, KoKind, Problem, Solution};
use crate::text::count;
use crate::theme::ideas;
use crate::view::phrase::{assumption, line, list, stones};
use crate::view::theme;

/// A finding is shown with at most so many moves after it.
pub(super) const SHOWN: usize = 7;

/// The outcome in one word, as JSON has it.
pub(crate) fn word(grade: &Grade) -> &'static str {
    match grade.outcome.found() {
        Some(Outcome::Kill(_) | Outcome::Exchange(_)) => "kill",
        Some(Outcome::Life(_)) => "life",
        Some(Outcome::Seki) => "seki",
        Some(Outcome::Ko { .. }) => "ko",
        None => "unknown",
    }
}

/// `Black kills`, `seki`, `direct ko, White takes first`.
pub(crate) fn result(grade: &Grade) -> String {
    let [attack, defence] = match grade.goal {
        Goal::Capture | Goal::Save => ["captures", "saves the stones"],
        Goal::Cut | Goal::Connect => ["cuts", "connects"],
        _ => ["kills", "lives"],
    };
    match grade.outcome.found() {
        Some(Outcome::Kill(side) | Outcome::Exchange(side)) => format!("{} {attack}", side.name()),
        Some(Outcome::Life(_)) if grade.goal == Goal::Race => "both live".to_owned(),
        Some(Outcome::Life(side)) => format!("{} {defence}", side.name()),
        Some(Outcome::Ko { favours, .. }) => {
            let side = favours.name();
            match grade.ko_kind {
                Some(KoKind::Direct) => format!("direct ko, {side} takes first"),
                Some(KoKind::Approach) => format!("approach ko in {side}'s favour"),
                Some(KoKind::MultiStage) => format!("multi-stage ko in {side}'s favour"),
                Some(KoKind::Cycle) => "a cycle (no result, or a ko under superko)".to_owned(),
                None => format!("ko in {side}'s favour"),
            }
        }
        Some(Outcome::Seki) | None => word(grade).to_owned(),
    }
}

/// `Black to play: B1, and Black kills (proved)`.
pub(crate) fn headline(side: Colour, grade: &Grade) -> String {
    let (name, result) = (side.name(), result(grade));
    let standing = if grade.is_proved() { "proved" } else { "a guess, not proved" };
    match grade.best {
        _ if grade.outcome == Finding::Unknown => {
            format!("{name} to play: unknown (the budget ended)")
        }
        _ if grade.winner() == Some(!side) => {
            format!("{name} to play: no move helps, {result} ({standing})")
        }
        Some(Move::Play(point)) => format!("{name} to play: {point}, {result} ({standing})"),
        _ => format!("{name} to play: no move is needed, {result} ({standing})"),
    }
}

/// The idea of a proved answer.
pub(crate) fn idea(check: &Check) -> Option<String> {
    let (Solution { problem, grade, line, .. }, board) = (&check.solution, &check.position.board);
    let ideas =
        ideas(board, (problem.to_play(), line), &problem.targets(), grade.outcome.proved()?);
    theme::sentence(line.first()?.point()?, theme::without_result(&ideas))
}

/// Best play from `side`, if there is more to it than one move.
pub(crate) fn best_play(side: Colour, moves: &[Move]) -> Option<String> {
    (moves.len() > 1).then(|| format!("Best play: {}.", line(side, moves)))
}

/// A first move of `side`'s with its result.
pub(crate) fn first_move(side: Colour, first: Move, answer: &Answer) -> String {
    format!("{first}: {}{}.", result(&answer.grade), continuation(!side, &answer.line))
}

/// A move of `side`'s that was tried, and what follows it.
pub(crate) fn judgement(
    side: Colour,
    played: Move,
    is_right: Option<bool>,
    grade: &Grade,
    after: &[Move],
) -> String {
    let played = played.point().map_or("A pass".to_owned(), |it| format!("{} {it}", side.name()));
    let Some(is_right) = is_right else { return format!("{played} could not be read out.") };
    let doubt = if grade.is_proved() { "" } else { "probably " };
    let word = if is_right { "right" } else { "wrong" };
    format!("{played} is {doubt}{word}: {}{}.", result(grade), continuation(!side, after))
}

fn continuation(first: Colour, moves: &[Move]) -> String {
    if moves.iter().all(|&played| played == Move::Pass) {
        return String::new();
    }
    format!(" ({})", line(first, moves))
}

/// The side to move, the stones at stake and the area, with where each came from.
pub(crate) fn assumptions(check: &Check) -> Vec<String> {
    let (problem, board) = (&check.solution.problem, &check.position.board);
    let source = match check.turn_from {
        Source::Option => "as asked",
        Source::Tree => "from the tree's first move",
        Source::Record => "as the record says",
        Source::Default => "since the record does not say",
    };
    let area = problem.area() & board.empty();
    let corners = problem.area().bounds().map(|(low, high)| format!(" within {low}:{high}"));
    vec![
        format!("{} is to play, {source}.", problem.to_play().name()),
        stakes(problem, board),
        format!(
            "Play was read on {}{}.{}",
            count(area.len(), "empty point"),
            corners.unwrap_or_default(),
            assumption(&problem.walls(), board).map(|it| format!(" {it}")).unwrap_or_default()
        ),
    ]
}

/// The other question that the diagram may ask, with its answer.
pub(crate) fn alternative(check: &Check) -> Option<String> {
    let Alternative { targets, grade } = check.solution.alternative?;
    let (side, owner) =
        (check.position.to_play, targets.first().and_then(|it| check.position.board.get(it)));
    let task = if grade.goal == Goal::Live { Goal::Save } else { grade.goal };
    Some(format!(
        "It may as well ask to {task} the {}. {}.",
        stones(owner, &targets),
        headline(side, &grade)
    ))
}

/// The goal, and the stones at stake.
fn stakes(problem: &Problem, board: &Board) -> String {
    let group = |side: Colour| stones(Some(side), &(problem.targets() & board.stones(side)));
    let Some(side) = problem.defender() else {
        return format!(
            "A capturing race: {} against {}.",
            group(Colour::Black),
            group(Colour::White)
        );
    };
    let success = match problem.goal() {
        Goal::Capture | Goal::Save => "none of them is captured",
        Goal::Cut | Goal::Connect => "they join a wall",
        _ => "some of them live",
    };
    format!(
        "The goal is to {}. At stake: {}. {} succeeds if {success}.",
        problem.goal(),
        group(side),
        side.name()
    )
}

/// That the tree fits another reading than the answer's, or none.
pub(crate) fn reading(audit: &Audit, board: &Board) -> Option<String> {
    let other = audit.reading.as_ref().map(|it| {
        format!(
            "The tree fits another reading, and was judged under that. {}",
            stakes(&it.problem, board)
        )
    });
    let none = "The tree fits no reading that was tried, so its goal may have been misread. See --goal and --target.";
    other.or(audit.is_misread.then(|| none.to_owned()))
}

/// How the tree is marked, and its first moves.
pub(crate) fn marks(audit: &Audit) -> String {
    let marked = |word: &str, moves: &[Move]| {
        if moves.is_empty() { String::new() } else { format!(" {word}: {}.", list(moves, "and")) }
    };
    let conventions: Vec<&str> =
        audit.conventions.iter().filter_map(EnumMessage::get_message).collect();
    format!("Convention: {}.", conventions.join("; "))
        + &marked("Right", &audit.right)
        + &marked("Wrong", &audit.wrong)
}

/// `2 errors, 1 suggestion`, `no fault`; with the number of moves that could not be checked.
pub(crate) fn outcome_of_audit(audit: &Audit) -> String {
    if audit.is_misread {
        return "not judged, since the goal may have been misread".to_owned();
    }
    let errors = audit.errors().count();
    let found = counts([(errors, "error"), (audit.faults.len() - errors, "suggestion")]);
    let none = if audit.unchecked.is_empty() { "no fault" } else { "no fault found" };
    let faults = if found.is_empty() { none.to_owned() } else { found.join(", ") };
    let faults = match audit.accepted {
        0 => faults,
        accepted => format!("{faults} beside {accepted} accepted"),
    };
    match audit.unchecked.len() {
        0 => faults,
        unchecked => format!("{faults}, {} unchecked", count(unchecked, "move")),
    }
}

/// Those that are not nought.
fn counts<const N: usize>(numbers: [(usize, &str); N]) -> Vec<String> {
    numbers.iter().filter(|it| it.0 > 0).map(|&(number, noun)| count(number, noun)).collect()
}

/// The marked moves that were proved neither right nor wrong.
pub(crate) fn unchecked(audit: &Audit) -> Option<String> {
    let name = |moves: &Vec<Move>| match moves.split_last() {
        Some((last, before @ [_, ..])) => format!("{last} after {}", list(before, "and")),
        _ => list(moves, "and"),
    };
    let is_first = |moves: &&Vec<Move>| {
        !audit.unchecked.iter().any(|it| it != *moves && moves.starts_with(it))
    };
    let mut names = Vec::from_iter(audit.unchecked.iter().filter(is_first).map(name));
    let later = audit.unchecked.len() - names.len();
    names.extend((later > 0).then(|| format!("and {} in the lines after", count(later, "move"))));
    let names = names.join("; ");
    (!names.is_empty() && !audit.is_misread)
        .then(|| format!("Proved neither right nor wrong: {names}."))
}

/// `1 solution and 3 wrong moves`, `nothing`.
pub(crate) fn added(additions: &[Addition]) -> String {
    let number = |kind| additions.iter().filter(|it| it.kind() == kind).count();
    let kinds =
        [(Added::Solution, "solution"), (Added::Reply, "reply"), (Added::WrongMove, "wrong move")];
    let counts = counts(kinds.map(|(kind, noun)| (number(kind), noun)));
    if counts.is_empty() { "nothing".to_owned() } else { list(counts, "and") }
}

/// What a learner must be told beside this task, if the answer is no clean success.
pub(crate) fn hint(task: &str, side: Colour, grade: &Grade) -> Option<&'static str> {
    let (word, hint) = match grade.outcome.found()? {
        _ if grade.winner() == Some(!side) => return Some("No move helps."),
        _ if grade.best == Some(Move::Pass) => return Some("No move is needed."),
        Outcome::Ko { .. } => ("ko", "The best result is a ko."),
        Outcome::Seki => ("seki", "The best result is a seki."),
        _ => return None,
    };
    let mut words = task.split(|it: char| !it.is_alphabetic());
    (!words.any(|it| it.eq_ignore_ascii_case(word))).then_some(hint)
}

pub(crate) fn kind_title(kind: Kind) -> &'static str {
    match kind {
        Kind::RightMoveFails => "A right move fails",
        Kind::WrongMoveWorks => "A wrong move works",
        Kind::MissingSolution => "A solution is missing",
        Kind::UnansweredReply => "A reply is not answered",
        Kind::NotClean => "A line is not clean",
        Kind::Unchecked => "A move is unchecked",
        Kind::SecondBest => "Works, but is second best",
    }
}

/// A finding in the tree of a problem for `side`, with the line that shows it.
pub(crate) fn objection(side: Colour, objection: &Objection) -> String {
    let next = if objection.moves.len().is_multiple_of(2) { side } else { !side };
    let (before, last) = objection.moves.split_at(objection.moves.len().saturating_sub(1));
    let after =
        if before.is_empty() { String::new() } else { format!("After {}: ", list(before, "and")) };
    let claim = match objection.kind {
        Kind::RightMoveFails => "counts as right, but fails",
        Kind::WrongMoveWorks if objection.is_unmarked => {
            "counts as wrong, but does as well as any move"
        }
        Kind::WrongMoveWorks => "is marked wrong, but does as well as any move",
        Kind::MissingSolution if objection.is_unmarked => {
            "has no mark, and does as well as any move"
        }
        Kind::MissingSolution => "is not in the tree, and does as well as any move",
        Kind::UnansweredReply => "is strong resistance that the tree does not answer",
        Kind::NotClean => "counts as right, with no word of this result",
        Kind::SecondBest if objection.grade.winner() == Some(side) => {
            "works, but seems to give up stones"
        }
        Kind::SecondBest | Kind::Unchecked => "achieves less than the best move",
    };
    let (played, result) = (line(!next, last), result(&objection.grade));
    let shown = continuation(next, &objection.line[..objection.line.len().min(SHOWN)]);
    let doubt = match (objection.is_proved(), objection.grade.is_proved()) {
        (true, true) => "",
        (true, false) => " It is proved to fall short, though not by how much.",
        (false, _) => " That is a guess, not proved.",
    };
    format!("{after}{played} {claim}: {result}{shown}.{doubt}")
}
