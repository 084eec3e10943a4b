//! `seki annotate`, for a caller: the new bytes of a file, game by game.

use std::num::NonZeroUsize;

use goseki_dfpn::Budget;
use goseki_go::RuleSet;
use goseki_record::splice::Notes;
use goseki_record::{Record, Source, Tree, sources};

use crate::audit::CheckOptions;
use crate::error::{Error, ErrorKind};
use crate::fight::{self, Analysis, History};
use crate::game::{Game, encoding, no_game};
use crate::view::annotation;
use crate::walk::Walk;
use crate::{audit, review};

/// What a record is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Subject {
    /// Its moves are reviewed.
    Game,
    /// Its start is solved, and its moves are audited as a solution.
    Problem,
}

/// How to annotate. Start from `AnnotateOptions::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnnotateOptions {
    /// Changes only this game, from 1, and copies the others.
    pub game: Option<usize>,
    /// What each record is, in place of how it looks.
    pub subject: Option<Subject>,
    /// Overrules the rules that the records name.
    pub rules: Option<RuleSet>,
    /// Marks the episodes of a review, in place of the turning points of the fights.
    pub review: bool,
    /// In a review, only the chances of this player: a colour or a name.
    pub player: Option<String>,
    /// In a review, every episode of at least this many points.
    pub min_points: Option<u32>,
    /// In a review, the threads on each game.
    pub threads: Option<NonZeroUsize>,
    /// The name of the file's encoding, such as `gbk`, in place of what it says or of a guess.
    pub encoding: Option<String>,
}

/// The new contents of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotated {
    /// The SGF.
    pub bytes: Vec<u8>,
    /// The repairs and guesses that it took.
    pub warnings: Vec<String>,
    /// Whether some game could not be annotated, and was copied.
    pub is_partial: bool,
}

/// Writes verdicts, marks and proofs into each game of a file, in place of any earlier ones.
///
/// # Errors
/// The file cannot be read, or its only game cannot be annotated.
pub fn annotate(
    bytes: &[u8],
    options: &AnnotateOptions,
    budget: &mut Budget,
) -> Result<Annotated, Error> {
    share_out(bytes, options, budget, |record, budget| notes(record, options, budget))
}

/// Writes notes into each game of a file, on an even share of the budget.
pub(super) fn share_out(
    bytes: &[u8],
    options: &AnnotateOptions,
    budget: &mut Budget,
    notes: impl Fn(&Record, &mut Budget) -> Result<Notes, Error>,
) -> Result<Annotated, Error> {
    let games = games(bytes, options)?;
    let mut left = options.game.map_or(games.len(), |_| 1) as f64 + 1.0;
    let mut write_notes = |_, record: &Record| {
        left -= 1.0;
        budget.part(1.0 / left, |it| notes(record, it))
    };
    rewrite(&games, options, false, Some(&mut write_notes))
}

/// Takes out what [`annotate`] added, and keeps all else.
///
/// # Errors
/// The file cannot be read.
pub fn strip(bytes: &[u8]) -> Result<Annotated, Error> {
    let options = AnnotateOptions::default();
    rewrite(&games(bytes, &options)?, &options, false, None)
}

/// [`annotate`] for the command, which reads a stream and gives each game a budget of its own. With
/// no `budget` it is [`strip`].
pub(crate) fn annotate_file(
    input: impl std::io::Read,
    options: &AnnotateOptions,
    is_in_place: bool,
    budget: Option<impl Fn() -> Budget>,
) -> Result<Annotated, Error> {
    let mut write =
        budget.map(|budget| move |_, record: &Record| notes(record, options, &mut budget()));
    rewrite(&games(input, options)?, options, is_in_place, write.as_mut().map(|it| it as _))
}

pub(super) fn games(
    input: impl std::io::Read,
    options: &AnnotateOptions,
) -> Result<Vec<Source>, Error> {
    Ok(sources(input, encoding(options.encoding.as_deref())?).collect::<Result<_, _>>()?)
}

/// How the games of a file are written. It is one way for all, since a viewer decodes them as one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Writing {
    /// In the bytes that they have.
    Verbatim,
    /// In UTF-8, each with a `CA` that says so.
    Converted,
}

/// The notes for the game with this number.
type WriteNotes<'a> = &'a mut dyn FnMut(usize, &Record) -> Result<Notes, Error>;

/// With no `notes`, the games are stripped. `is_in_place` says that the result replaces the only copy.
pub(super) fn rewrite(
    games: &[Source],
    options: &AnnotateOptions,
    is_in_place: bool,
    mut notes: Option<WriteNotes<'_>>,
) -> Result<Annotated, Error> {
    if let Some(wanted) = options.game.filter(|wanted| !(1..=games.len()).contains(wanted)) {
        return Err(no_game(wanted, games.len()));
    }
    // Even a declared encoding may be wrong, and the only copy of a name must not be lost to that.
    let keeps_bytes = notes.is_none() || is_in_place;
    let writing = if !keeps_bytes && Source::need_converting(games) {
        Writing::Converted
    } else {
        Writing::Verbatim
    };
    let mut file = Annotated::default();
    for (source, number) in games.iter().zip(1..) {
        let (read, written) = (source.tree()?, writing.tree(source, is_in_place)?);
        if let Some(loss) = written.loss().filter(|_| is_in_place) {
            let cause =
                format!("not changed in place, because {loss}: write a new file with `output`");
            return Err(Error::new(ErrorKind::Annotation, cause));
        }
        let mut warnings: Vec<String> = Vec::new();
        let converted = written.converted_from().filter(|_| !is_in_place);
        warnings.extend(converted.map(|it| format!("converted from {it} to UTF-8")));
        warnings.extend(read.warnings().iter().map(ToString::to_string));
        let bytes = match &mut notes {
            _ if options.game.is_some_and(|wanted| wanted != number) => written.bytes(),
            None => written.clean()?.bytes(),
            Some(notes) => {
                let trees = (read.clean()?, written.clone().clean()?);
                match annotated(trees, options, |record| notes(number, record), &mut warnings) {
                    Ok(bytes) => bytes,
                    Err(error) if games.len() == 1 => return Err(error),
                    Err(error) => {
                        file.is_partial = true;
                        warnings.push(format!("copied without notes: {error}"));
                        written.bytes()
                    }
                }
            }
        };
        file.bytes.extend(if is_in_place { source.as_in_file(bytes) } else { bytes });
        let game = if games.len() == 1 { String::new() } else { format!("game {number}: ") };
        file.warnings.extend(warnings.iter().map(|warning| format!("{game}{warning}")));
    }
    Ok(file)
}

impl Writing {
    /// The well-formed tree that notes go into.
    fn tree(self, source: &Source, is_in_place: bool) -> Result<Tree, Error> {
        let tree = if self == Self::Verbatim { source.verbatim_tree()? } else { source.tree()? };
        let is_converted =
            self == Self::Converted || (tree.converted_from().is_some() && !is_in_place);
        Ok(if is_converted { tree.declared_utf8()? } else { tree.well_formed()? })
    }
}

/// `read` and `written` are one game without notes: decoded, and as it is to be written.
fn annotated(
    (read, written): (Tree, Tree),
    options: &AnnotateOptions,
    notes: impl FnOnce(&Record) -> Result<Notes, Error>,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>, Error> {
    let require = |is_safe: bool| {
        let cause = "notes could not be taken out of it again; if its encoding was guessed, give `encoding`";
        is_safe.then_some(()).ok_or_else(|| Error::new(ErrorKind::Annotation, cause))
    };
    let known = read.warnings().len();
    let mut record = Record::new(read, &[])?;
    warnings.extend(record.warnings()[known..].iter().map(ToString::to_string));
    options.rules.into_iter().for_each(|rules| record.set_rules(rules));
    require(record.tree().nodes().len() == written.nodes().len())?;
    let bytes = written.bytes_with_notes(&notes(&record)?, record.size());
    let chosen = encoding(options.encoding.as_deref())?.filter(|_| written.is_verbatim());
    let again = sources(&bytes[..], chosen).next();
    let stripped = again.transpose()?.map(|it| it.verbatim_tree()?.clean()).transpose()?;
    require(stripped.is_some_and(|it| it.bytes() == written.bytes()))?;
    Ok(bytes)
}

/// The notes for one record.
fn notes(record: &Record, options: &AnnotateOptions, budget: &mut Budget) -> Result<Notes, Error> {
    let wanted = fight::Options { rules: record.rules(), ..Default::default() };
    let last_position = |budget: &mut Budget| {
        budget.job((wanted.default_nodes(), 0.3), |it| {
            fight::analyze_after(&record.end().board, record.moves(), &wanted, it)
        })
    };
    let subject = options.subject.or(options.review.then_some(Subject::Game));
    if subject.unwrap_or_else(|| guess(record, || last_position(budget))) == Subject::Problem {
        let game = Game { position: record.start(), ..Game::from(record.clone()) };
        match game.examine((&CheckOptions::default(), true), budget) {
            Ok(checked) => return Ok(annotation::problem(record, &checked.check)),
            Err(error) if subject.is_some() => return Err(error),
            Err(_) => {}
        }
    }
    let mut analysis = last_position(budget);
    if options.review {
        let wanted = review::Options::of(record, options.player.as_deref(), options.min_points)?;
        let review =
            review::review(record, &review::Options { threads: options.threads, ..wanted }, budget);
        return Ok(annotation::game(record, &analysis, &[], &review.episodes));
    }
    let history =
        History::follow(&Walk::new(record), &wanted, 0.8, budget).events(&mut analysis, budget);
    Ok(annotation::game(record, &analysis, &history, &[]))
}

fn guess(record: &Record, last_position: impl FnOnce() -> Analysis) -> Subject {
    let shows_a_fight = || {
        let analysis = last_position();
        !analysis.seki.is_empty()
            || (!analysis.fights.is_empty() && record.first_player().is_none())
    };
    let is_game = !audit::is_problem(record)
        || record.result().is_some()
        || (record.moves().is_empty() && shows_a_fight());
    if is_game { Subject::Game } else { Subject::Problem }
}
