//! The new text of a file, game by game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{bail, ensure};

use super::{Args, study};
use crate::cli::batch::Packing;
use crate::cli::destination::Destination;
use crate::sgf::{Record, Sources, Tree};

#[derive(Default)]
pub(super) struct Rewritten {
    /// Why the new text could not stand in for the file.
    pub loss: Option<&'static str>,
    /// Whether some game could not be annotated, and was copied.
    pub is_partial: bool,
    pub warnings: Vec<String>,
}

pub(super) fn open(path: &Path) -> anyhow::Result<impl Read + use<>> {
    let input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut input = BufReader::new(input);
    let is_archive = Packing::of(input.fill_buf()?).is_some();
    ensure!(!is_archive, "an archive cannot be annotated: unpack it, and give the folder");
    Ok(input)
}

pub(super) fn file(
    args: &Args,
    input: impl Read,
    out: &mut Destination,
) -> anyhow::Result<Rewritten> {
    let (mut rewritten, mut number) = (Rewritten::default(), 0);
    for source in Sources::new(input) {
        let source = source?;
        number += 1;
        let is_only = number == 1 && source.is_last;
        let tree = source.tree()?;
        let mut warnings: Vec<String> = Vec::new();
        warnings.extend(tree.converted_from().map(|it| format!("converted from {it} to UTF-8")));
        warnings.extend(tree.warnings().iter().map(ToString::to_string));
        rewritten.loss = rewritten.loss.or(tree.loss());
        let text = match args.game {
            Some(wanted) if wanted.get() != number => tree.well_formed()?.text().to_owned(),
            _ if args.strip => tree.clean()?.text().to_owned(),
            _ => match annotated(args, tree.clone().clean()?, &mut warnings) {
                Ok(text) => text,
                Err(error) if is_only => return Err(error),
                Err(error) => {
                    rewritten.is_partial = true;
                    warnings.push(format!("copied without notes: {error}"));
                    tree.well_formed()?.text().to_owned()
                }
            },
        };
        out.write(&text)?;
        let game = if is_only { String::new() } else { format!("game {number}: ") };
        rewritten.warnings.extend(warnings.iter().map(|warning| format!("{game}{warning}")));
    }
    if let Some(wanted) = args.game.filter(|wanted| wanted.get() > number) {
        bail!("there is no game {wanted}: the file has {number}");
    }
    Ok(rewritten)
}

fn annotated(args: &Args, clean: Tree, warnings: &mut Vec<String>) -> anyhow::Result<String> {
    let known = clean.warnings().len();
    let mut record = Record::new(clean, &[])?;
    warnings.extend(record.warnings()[known..].iter().map(ToString::to_string));
    if let Some(rules) = args.rules {
        record.set_rules(rules);
    }
    let text = record.tree().with_notes(&study::notes(args, &record)?);
    let stripped = Tree::parse(text.as_str())?.clean()?;
    ensure!(stripped.text() == record.tree().text(), "notes could not be taken out of it again");
    Ok(text)
}
