//! The new text of a file, game by game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{bail, ensure};

use super::{Args, study};
use crate::cli::batch::Packing;
use crate::cli::destination::Destination;
use crate::sgf::{Record, Source, Tree, sources};

#[derive(Default)]
pub(super) struct Rewritten {
    /// Whether some game could not be annotated, and was copied.
    pub is_partial: bool,
    pub warnings: Vec<String>,
}

/// How the games of a file are written. It is one way for all, since a viewer decodes them as one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Writing {
    /// In the bytes that they have.
    Verbatim,
    /// In UTF-8, each with a `CA` that says so.
    Converted,
}

fn games(args: &Args, path: &Path) -> anyhow::Result<Vec<Source>> {
    let input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut input = BufReader::new(input);
    let is_archive = Packing::of(input.fill_buf()?).is_some();
    ensure!(!is_archive, "an archive cannot be annotated: unpack it, and give the folder");
    Ok(sources(input, args.encoding.chosen).collect::<Result<_, _>>()?)
}

pub(super) fn file(args: &Args, path: &Path, out: &mut Destination) -> anyhow::Result<Rewritten> {
    let (games, is_in_place) = (games(args, path)?, out.replaces(path));
    if let Some(wanted) = args.game.filter(|wanted| wanted.get() > games.len()) {
        bail!("there is no game {wanted}: the file has {}", games.len());
    }
    // A guess must never replace the only copy of a name.
    let keeps_bytes = args.strip || (is_in_place && games.iter().any(Source::is_encoding_in_doubt));
    let writing = if !keeps_bytes && Source::need_converting(&games) {
        Writing::Converted
    } else {
        Writing::Verbatim
    };
    let mut rewritten = Rewritten::default();
    for (source, number) in games.iter().zip(1..) {
        let (read, written) = (source.tree()?, writing.tree(source)?);
        if let Some(loss) = written.loss().filter(|_| is_in_place) {
            bail!("not changed in place, because {loss}: write a new file with -o");
        }
        let mut warnings: Vec<String> = Vec::new();
        warnings.extend(written.converted_from().map(|it| format!("converted from {it} to UTF-8")));
        warnings.extend(read.warnings().iter().map(ToString::to_string));
        let bytes = match args.game {
            Some(wanted) if wanted.get() != number => written.bytes(),
            _ if args.strip => written.clean()?.bytes(),
            _ => match annotated(args, read.clean()?, written.clone().clean()?, &mut warnings) {
                Ok(bytes) => bytes,
                Err(error) if games.len() == 1 => return Err(error),
                Err(error) => {
                    rewritten.is_partial = true;
                    warnings.push(format!("copied without notes: {error}"));
                    written.bytes()
                }
            },
        };
        out.write(&bytes)?;
        let game = if games.len() == 1 { String::new() } else { format!("game {number}: ") };
        rewritten.warnings.extend(warnings.iter().map(|warning| format!("{game}{warning}")));
    }
    Ok(rewritten)
}

impl Writing {
    /// The well-formed tree that notes go into.
    fn tree(self, source: &Source) -> anyhow::Result<Tree> {
        let tree = if self == Self::Verbatim { source.verbatim_tree()? } else { source.tree()? };
        let is_converted = self == Self::Converted || tree.converted_from().is_some();
        Ok(if is_converted { tree.declared_utf8()? } else { tree.well_formed()? })
    }
}

/// `read` and `written` are one game without notes: decoded, and as it is to be written.
fn annotated(
    args: &Args,
    read: Tree,
    written: Tree,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Vec<u8>> {
    const UNSAFE: &str =
        "notes could not be taken out of it again; if its encoding was guessed, give --encoding";
    let known = read.warnings().len();
    let mut record = Record::new(read, &[])?;
    warnings.extend(record.warnings()[known..].iter().map(ToString::to_string));
    if let Some(rules) = args.rules {
        record.set_rules(rules);
    }
    ensure!(record.tree().nodes().len() == written.nodes().len(), UNSAFE);
    let bytes = written.bytes_with_notes(&study::notes(args, &record)?, record.size());
    let again = sources(&bytes[..], args.encoding.chosen.filter(|_| written.is_verbatim())).next();
    let stripped = again.transpose()?.map(|it| it.verbatim_tree()?.clean()).transpose()?;
    ensure!(stripped.is_some_and(|it| it.bytes() == written.bytes()), UNSAFE);
    Ok(bytes)
}
