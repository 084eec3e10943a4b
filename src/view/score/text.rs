//! A counted game for a terminal: in full, or as one line of a batch.

use std::io::{self, Write};

use goseki_checker::Verified;
use goseki_go::{Board, ByColour, Colour, PointSet, RuleSet, Tax};

use super::Scored;
use crate::score::dispute::{Cause, Dispute};
use crate::score::{Basis, Group, Score, Status, result_text};
use crate::text::{count, printable};
use crate::view::Shown;
use crate::view::board::{Diagram, Mark};
use crate::view::phrase::{list, points, stones, wrap};
use crate::view::terminal::{BOLD, WIDTH};
use crate::view::verified::{self, EXHAUSTED};

impl Shown for Scored {
    /// The board, the groups, the arithmetic and the notes.
    fn write_full(&self, out: &mut dyn Write) -> io::Result<()> {
        let (score, title) = (&self.score, &self.game.title);
        let heading = format!(
            "{BOLD}{title}: {}{BOLD:#}\n{}",
            verdict(score),
            self.setting(" (a guess; --rules sets them)")
        );
        let groups: Vec<String> =
            score.groups.iter().filter_map(|group| group_line(score, group)).collect();
        let mut blocks = vec![heading, picture(&self.game.position.board, score)];
        blocks.extend([groups, self.sums()].map(|lines| lines.join("\n")));
        let notes = [
            seki_note(score),
            must_fill_note(score),
            estimate_note(score),
            self.record_note(),
            search_note(score),
        ];
        blocks.extend(notes.iter().map(|note| wrap(&note.join(" "), WIDTH).join("\n")));
        blocks.retain(|block| !block.is_empty());
        writeln!(out, "{}", blocks.join("\n\n"))
    }

    fn write_brief(&self, out: &mut dyn Write) -> io::Result<()> {
        let (score, title) = (&self.score, &self.game.title);
        let is_refuted = score.verified.iter().any(|it| matches!(it, Some(Verified::Refuted(_))));
        let parts = [
            (true, format!("{}, {} dead", verdict(score), score.dead.len())),
            (!score.seki.is_empty(), format!("{} in seki", score.seki.len())),
            (!score.unsettled.is_empty(), format!("{} unsettled", score.unsettled.len())),
            (self.game.record.rules_guessed(), format!("{} assumed", rules_name(score.rule_set))),
            (score.exhausted, "budget spent".to_owned()),
            (is_refuted, "a proof refuted".to_owned()),
        ];
        let parts: Vec<String> = parts.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let dispute = self.dispute.as_ref().map(|_| format!(". {}", self.record_note().join(" ")));
        writeln!(out, "{title}: {}{}", parts.join(", "), dispute.unwrap_or_default())
    }

    fn checks(&self) -> Vec<&Verified> {
        self.score.verified.iter().flatten().collect()
    }
}

impl Scored {
    /// The count as the paragraphs of a comment in a record.
    pub(super) fn comment(&self) -> Vec<String> {
        let result = format!("Count: {}. {}.", verdict(&self.score), self.setting(" (a guess)"));
        let notes = [
            seki_note(&self.score),
            must_fill_note(&self.score),
            estimate_note(&self.score),
            self.record_note(),
        ];
        let notes = notes.into_iter().filter(|note| !note.is_empty()).map(|note| note.join(" "));
        [result].into_iter().chain(self.sums()).chain(notes).collect()
    }

    /// `guess` follows the rules if nothing named them.
    fn setting(&self, guess: &str) -> String {
        let guess = if self.game.record.rules_guessed() { guess } else { "" };
        let komi = match (self.score.tally.white.komi, self.game.record.komi()) {
            (0.0, None) => "no komi given".to_owned(),
            (komi, _) => format!("komi {komi}"),
        };
        let (rules, moves) = (rules_name(self.score.rule_set), self.game.position.move_number);
        format!("{rules}{guess}, {komi}, after {}", count(moves, "move"))
    }

    fn sums(&self) -> Vec<String> {
        let sum = |colour: Colour| {
            let tally = self.score.tally[colour];
            let parts = [
                (tally.stones, count(tally.stones, "stone")),
                (tally.dame, format!("{} dame", tally.dame)),
                (tally.prisoners, count(tally.prisoners, "prisoner")),
                (tally.dead, count(tally.dead, "dead stone")),
                (tally.handicap, format!("{} for the handicap", tally.handicap)),
            ];
            let mut line = format!("{}: {} territory", colour.name(), tally.territory);
            for (_, words) in parts.iter().filter(|(points, _)| *points > 0) {
                line += &format!(" + {words}");
            }
            if tally.tax > 0 {
                line += &format!(" - {} group tax", tally.tax);
            }
            if tally.button > 0.0 {
                line += &format!(" + {} for the button", tally.button);
            }
            if tally.komi != 0.0 {
                let sign = if tally.komi < 0.0 { '-' } else { '+' };
                line += &format!(" {sign} {} komi", tally.komi.abs());
            }
            format!("{line} = {}", tally.total())
        };
        Colour::BOTH.map(sum).into()
    }

    fn record_note(&self) -> Vec<String> {
        let Some(dispute) = &self.dispute else { return Vec::new() };
        let mut sentences = Vec::new();
        if let Some(result) = self.game.record.result().filter(|_| dispute.margin.is_some()) {
            sentences.push(format!("The record says {}.", printable(result)));
        }
        for (marked, word) in [(dispute.marked_dead, "dead"), (dispute.marked_alive, "alive")] {
            let named = named_stones(&self.game.position.board, &marked);
            sentences
                .extend(named.map(|named| format!("The record's marks count {named} as {word}.")));
        }
        if !dispute.points.is_empty() {
            sentences.push(format!("The record's marks differ at {}.", points(&dispute.points)));
        }
        sentences.extend(cause(&self.score, dispute));
        sentences
    }
}

fn verdict(score: &Score) -> String {
    score.result() + if score.is_estimate() { " (an estimate)" } else { "" }
}

/// `Chinese rules`, or the nearest preset and how the count differs from it.
fn rules_name(rules: RuleSet) -> String {
    if rules == RuleSet::stone_scoring() {
        return "stone scoring".to_owned();
    }
    let preset = RuleSet::from(rules.nearest());
    let tax = match rules.tax {
        Tax::None => "no tax on seki",
        Tax::Seki => "a tax on seki",
        Tax::All => "a group tax",
    };
    let differences = [
        (rules.tax != preset.tax, tax),
        (rules.button && rules.counts_area(), "a button"),
        (rules.handicap_bonus != preset.handicap_bonus, "another handicap bonus"),
    ];
    let words: Vec<&str> = differences.iter().filter(|it| it.0).map(|it| it.1).collect();
    let with =
        if words.is_empty() { String::new() } else { format!(" with {}", list(words, "and")) };
    format!("{} rules{with}", rules.nearest().title())
}

fn picture(board: &Board, score: &Score) -> String {
    let marks = [
        (score.territory.black - score.dead, Mark::Territory(Colour::Black), "b Black's"),
        (score.territory.white - score.dead, Mark::Territory(Colour::White), "w White's"),
        (score.dead - score.unsettled, Mark::Dead, "x o dead"),
        (score.seki, Mark::Seki, "= in seki"),
        (score.unsettled, Mark::Doubt, "? unsettled"),
    ];
    let used = marks.iter().filter(|(points, ..)| !points.is_empty());
    let diagram = used
        .clone()
        .fold(Diagram::new(board), |diagram, (points, mark, _)| diagram.mark(points, *mark));
    let key: Vec<&str> = used.map(|&(.., key)| key).collect();
    format!("{diagram}     {}", key.join(", ")).trim_end().to_owned()
}

fn group_name(group: &Group) -> String {
    stones(Some(group.colour), &group.stones)
}

/// The plainly living groups get no line.
fn group_line(score: &Score, group: &Group) -> Option<String> {
    let counted = if group.stones.intersects(&score.dead) { "dead" } else { "alive" };
    let status = match (group.status, group.basis) {
        (Status::Alive, Basis::PassAlive | Basis::Playouts) => return None,
        (Status::Alive, _) => "Alive",
        (Status::Dead, _) => "Dead",
        (Status::Seki, _) => "In seki",
        (Status::Unsettled, _) => "Unsettled",
    };
    let basis = match (group.status, group.basis) {
        (Status::Unsettled, Basis::Search) => {
            format!("the next move or a ko decides; counted as {counted}")
        }
        (Status::Unsettled, _) => format!("playouts disagree; counted as {counted}"),
        (_, Basis::PassAlive) => "in a pass-alive eye".to_owned(),
        (_, Basis::Search) => "proved by search".to_owned(),
        (_, Basis::Playouts) => "by playouts".to_owned(),
        (_, Basis::Players) => "the players' choice".to_owned(),
    };
    Some(format!("{status:9}  {} ({basis})", group_name(group)))
}

fn named_stones(board: &Board, set: &PointSet) -> Option<String> {
    let own = Colour::BOTH.map(|colour| (colour, *set & board.stones(colour)));
    let named = own.iter().filter(|(_, own)| !own.is_empty());
    (!set.is_empty()).then(|| list(named.map(|(colour, own)| stones(Some(*colour), own)), "and"))
}

/// `Black's A1 and White's C1 and D1`, unless there are no points.
fn owned(sets: &ByColour<PointSet>) -> Option<String> {
    let sides = Colour::BOTH.into_iter().filter(|&colour| !sets[colour].is_empty());
    let named: Vec<String> =
        sides.map(|colour| format!("{}'s {}", colour.name(), points(&sets[colour]))).collect();
    (!named.is_empty()).then(|| named.join("; "))
}

/// What the seki changed.
fn seki_note(score: &Score) -> Vec<String> {
    let rules = rules_name(score.rule_set);
    let net = score.seki_eyes.black.len() as f64 - score.seki_eyes.white.len() as f64;
    let eyes =
        if score.seki.is_empty() { "The eyes of a group without two" } else { "Eyes in seki" };
    let mut sentences = match (owned(&score.seki_eyes), score.rule_set.counts_seki_eyes()) {
        (None, _) if score.seki.is_empty() => Vec::new(),
        (None, _) => vec!["The stones in seki stay on the board, and their shared liberties are nobody's territory.".to_owned()],
        (Some(owned), true) => vec![format!(
            "{eyes} count under {rules}: {owned}. Without them the result would be {}.",
            result_text(score.margin() - net)
        )],
        (Some(owned), false) => vec![format!(
            "{eyes} are no territory under {rules}: {owned}. With them the result would be {}.",
            result_text(score.margin() + net)
        )],
    };
    let in_eyes = (score.seki_eyes.black | score.seki_eyes.white) & score.dead;
    if !in_eyes.is_empty() && !score.rule_set.counts_area() {
        sentences.push(format!(
            "Dead stones in those eyes ({}) are prisoners, as on the servers; the Japanese rules of \
             1989 would leave them on the board.",
            points(&in_eyes)
        ));
    }
    for colour in Colour::BOTH {
        let dame = score.one_sided_dame[colour];
        if !dame.is_empty() {
            let fate = if score.tally[colour].dame > 0 {
                "which is counted"
            } else {
                "but the game ended first"
            };
            let (side, gain) = (colour.name(), count(dame.len(), "point"));
            sentences.push(format!("Only {side} can fill {}, for {gain}, {fate}.", points(&dame)));
        }
    }
    sentences
}

fn search_note(score: &Score) -> Vec<String> {
    let verified = score.verified.iter().flatten().cloned().reduce(Verified::and);
    let exhausted = score.exhausted.then(|| EXHAUSTED.to_owned());
    verified.iter().map(verified::sentence).chain(exhausted).collect()
}

fn must_fill_note(score: &Score) -> Vec<String> {
    let owned = owned(&score.must_fill).filter(|_| !score.rule_set.counts_area());
    owned
        .iter()
        .map(|owned| format!("Points that must be filled are no territory: {owned}."))
        .collect()
}

fn estimate_note(score: &Score) -> Vec<String> {
    let place = |region: &PointSet| {
        let middle = region.iter().nth(region.len() / 2)?;
        Some(format!("{middle} ({})", count(region.len(), "point")))
    };
    let mut reasons = Vec::new();
    if !score.open.is_empty() {
        let places = list(score.open.iter().filter_map(place), "and");
        reasons.push(format!("the border is open round {places}"));
    }
    if !score.unsettled.is_empty() {
        let verb = if score.unsettled.len() == 1 { "is" } else { "are" };
        reasons.push(format!("{} {verb} unsettled", count(score.unsettled.len(), "stone")));
    }
    let sentence = format!("The result is an estimate: {}.", reasons.join(", and "));
    score.is_estimate().then_some(sentence).into_iter().collect()
}

fn cause(score: &Score, dispute: &Dispute) -> Option<String> {
    let has_marks = !(dispute.marked_dead | dispute.marked_alive).is_empty();
    let change = match dispute.cause? {
        Cause::Group if let Some(group) = dispute.group.filter(|_| !has_marks) => {
            let other = if group.stones.intersects(&score.dead) { "alive" } else { "dead" };
            format!("Counting {} as {other}", group_name(&group))
        }
        Cause::Group | Cause::Marks => "That".to_owned(),
        Cause::SekiEyes if score.rule_set.counts_seki_eyes() => {
            "Leaving out the eyes in seki".to_owned()
        }
        Cause::SekiEyes => "Counting the eyes in seki".to_owned(),
        Cause::MustFill => "Counting the points that must be filled".to_owned(),
        Cause::Handicap => "Giving White nothing for the handicap".to_owned(),
        Cause::DeadInSeki => "Leaving the dead stones in the seki on the board".to_owned(),
    };
    Some(format!("{change} gives the record's result."))
}
