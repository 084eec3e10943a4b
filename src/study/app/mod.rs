//! What the web app needs beyond the library's interface. It is private to the app, and may change.

mod game_line;
mod setup;
mod tree;

use goseki_dfpn::Budget;
use serde::Deserialize;
use serde_json::{Value, json};

use self::game_line::{GameLine, titles};
use self::setup::{Setup, parse, points};
use crate::fight::Detail;
use crate::status::Group;
use crate::study::{AnalyzeOptions, Pick, StatusOptions};
use crate::view::analysis::prose;
use crate::view::report::answers::Answerer;
use crate::view::report::card::Card;
use crate::view::report::story;
use crate::view::status;
use crate::view::svg::paints;
use crate::{Error, Game, review};

/// `web/src/page.ts` has the type of each answer.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Request {
    /// The gradients and stones that boards refer to, as SVG.
    Paints,
    /// The title of each game in the file.
    Titles,
    /// One line of play of the file.
    Read { game: usize, variation: Vec<usize> },
    /// The episodes of that line, or only the first that a glimpse finds.
    Review { game: usize, variation: Vec<usize>, is_glimpse: bool },
    /// A position as SGF.
    Write { setup: Setup },
    /// What each of its moves changes.
    Frames { setup: Setup },
    /// The moves from there until some dead stones are taken.
    Capture { setup: Setup, dead: Vec<String>, area: Vec<String> },
    /// The status of each group after those moves, with the one at a point read deeply.
    Status { setup: Setup, at: Option<String> },
    /// The fights after those moves, or the one at a point.
    Fights { setup: Setup, at: Option<String>, lines: bool },
}

pub(super) fn answer(request: &str, file: &[u8], budget: &mut Budget) -> Result<Value, Error> {
    let open = |game, variation: &[usize]| {
        let pick = Pick { game: Some(game), variation: variation.to_vec(), ..Pick::default() };
        Game::open(file, &pick)
    };
    Ok(match serde_json::from_str(request).map_err(Error::option)? {
        Request::Paints => json!(paints().0),
        Request::Titles => json!(titles(file)),
        Request::Read { game, variation } => {
            let bare = open(game, &[])?;
            let written = goseki_record::records(file).nth(game - 1).transpose()?;
            let written = written.map(|it| it.variation(&variation)).transpose()?;
            json!(GameLine::new(
                written.as_ref().unwrap_or(bare.record()),
                bare.record(),
                &variation
            )?)
        }
        Request::Review { game, variation, is_glimpse } => {
            let game = open(game, &variation)?;
            let found = if is_glimpse {
                review::glimpse::glimpse(game.record(), budget)
            } else {
                review::review(game.record(), &review::Options::default(), budget)
            };
            json!(story::Episodes::new(game.record(), &found))
        }
        Request::Write { setup } => json!(setup.sgf()?),
        Request::Frames { setup } => json!(setup.frames()?),
        Request::Capture { setup, dead, area } => {
            let game = Game::read(setup.sgf()?.as_bytes())?;
            let mut answerer = Answerer::new(game.record().rules());
            json!(answerer.capture(game.position().clone(), points(&dead)?, points(&area)?))
        }
        Request::Status { setup, at } => {
            let game = Game::read(setup.sgf()?.as_bytes())?;
            let options =
                StatusOptions { at: at.as_deref().map(parse).transpose()?, verify: false };
            let told = |it: &Group| {
                json!({
                    "stones": it.stones, "status": it.status(), "proved": it.finding.is_proved(),
                    "text": status::prose::group(it, &game.position().board),
                })
            };
            game.status(&options, budget)?.map().groups.iter().map(told).collect()
        }
        Request::Fights { setup, at, lines } => {
            let game = Game::read(setup.sgf()?.as_bytes())?;
            let options = AnalyzeOptions {
                at: at.as_deref().map(parse).transpose()?,
                detail: if lines { Detail::Lines } else { Detail::Verdicts },
                ..AnalyzeOptions::default()
            };
            let analysis = game.analyze(&options, budget)?.analysis;
            let (position, mut answerer) = (game.position(), Answerer::new(game.record().rules()));
            let card =
                |fight| Card::new(position, fight, answerer.answers(&position.board, fight, 0));
            let cards: Vec<Card> = analysis.fights.iter().map(card).collect();
            let cycle =
                analysis.cycle.as_ref().map(|it| prose::cycle(it, game.record().rule_set()));
            json!({"fights": cards, "cycle": cycle, "exhausted": analysis.exhausted})
        }
    })
}
