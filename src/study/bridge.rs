//! What the Python and JavaScript packages call, so that each option means one thing in both.
//! Options come in as JSON, and results go out as JSON. It is no part of the library's interface.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::Duration;

use goseki_dfpn::Budget;
use goseki_go::{Board, Colour, Move, Point, PointSet, RuleSet};
use goseki_matrix::{self as matrix, Matrix};
use goseki_ownership::{Effort, guess};
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    AnalyzeOptions, Analyzed, AnnotateOptions, Annotated, CheckOptions, Checked, Error, ErrorKind,
    Explorer, Game, Mapped, Pick, Reviewed, ScoreOptions, Scored, SolvedMatrix, StatusOptions,
    annotate, matrix_record, solve_matrix, strip,
};
use crate::fight::Detail;
use crate::problem::Goal;
use crate::review;

/// What the host language gives a search.
pub struct Host {
    /// The time since any fixed moment, for a platform that has no clock of its own.
    pub clock: Option<fn() -> Duration>,
    /// As for [`Budget::watched`].
    pub on_progress: Box<dyn Fn(u64) -> ControlFlow<()> + Send + Sync>,
}

/// A value that is given as its name.
#[derive(Clone, Copy)]
struct Named<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

type Points = Option<Vec<Named<Point>>>;

fn value<T>(named: Option<Named<T>>) -> Option<T> {
    named.map(|it| it.0)
}

fn points(points: &Points) -> Option<PointSet> {
    points.as_ref().map(|points| points.iter().map(|it| it.0).collect())
}

/// The options of every function. Each reads those that it has.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    /// Whether the input is a board as rows, and not a file.
    rows: bool,
    file: Option<String>,
    game: Option<usize>,
    #[serde(rename = "move")]
    move_number: Option<usize>,
    variation: Vec<usize>,
    rules: Option<Named<RuleSet>>,
    encoding: Option<String>,
    to_play: Option<Named<Colour>>,
    time: Option<f64>,
    nodes: Option<u64>,
    verify: bool,
    at: Option<Named<Point>>,
    history: bool,
    full: bool,
    min_points: Option<u32>,
    player: Option<String>,
    dead: Points,
    seki: Points,
    komi: Option<f64>,
    goal: Option<Named<Goal>>,
    targets: Points,
    region: Points,
    area: Points,
    convention: Option<String>,
    both_sides: bool,
    all_moves: bool,
    review: bool,
    matrix_game: Option<String>,
}

impl Request {
    fn read(json: &str) -> Result<Self, Error> {
        // By way of a value, so that a message gives no place in JSON that the caller never saw.
        serde_json::from_str(json).and_then(serde_json::from_value).map_err(Error::option)
    }

    fn budget(&self, Host { clock, on_progress }: Host) -> Result<Budget, Error> {
        let time = self.time.map(Duration::try_from_secs_f64).transpose().map_err(Error::option)?;
        let budget = match (time, self.nodes) {
            (Some(_), Some(_)) => {
                return Err(Error::option("give `time` or `nodes`, and not both"));
            }
            (Some(time), None) => {
                clock.map_or_else(|| Budget::time(time), |it| Budget::time_by(it, time))
            }
            (None, nodes) => nodes.map_or_else(Budget::usual, Budget::nodes),
        };
        Ok(budget.watched(on_progress))
    }

    fn game(&self, input: &[u8]) -> Result<Game, Error> {
        let pick = Pick {
            game: self.game,
            move_number: self.move_number,
            variation: self.variation.clone(),
            rules: value(self.rules),
            encoding: self.encoding.clone(),
        };
        let game = Game::open(&self.file_of(input)?, &pick)?;
        Ok(if let Some(file) = &self.file { game.named(file) } else { game })
    }

    fn file_of(&self, input: &[u8]) -> Result<Vec<u8>, Error> {
        if !self.rows {
            return Ok(input.to_vec());
        }
        let board: Result<Board, _> = String::from_utf8_lossy(input).parse();
        let board = board.map_err(|it| Error::new(ErrorKind::Record, it))?;
        Ok(crate::game::sgf_of(&board, value(self.to_play).unwrap_or(Colour::Black)).into_bytes())
    }

    fn problem(&self) -> CheckOptions {
        CheckOptions {
            to_play: value(self.to_play),
            goal: value(self.goal),
            targets: points(&self.targets).unwrap_or_default(),
            region: points(&self.region),
            area: points(&self.area),
            convention: self.convention.clone(),
            both_sides: self.both_sides,
            all_moves: self.all_moves,
            verify: self.verify,
            ..CheckOptions::default()
        }
    }
}

/// Answers a request of the web app, JSON with JSON. Some requests are about the bytes of a file.
pub fn answer_app(request: &str, file: &[u8], limits: &str, host: Host) -> Result<String, Error> {
    Ok(super::app::answer(request, file, &mut Request::read(limits)?.budget(host)?)?.to_string())
}

/// The result of a function.
#[derive(Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Reply {
    Analyzed(Box<Analyzed>),
    Mapped(Box<Mapped>),
    Reviewed(Box<Reviewed>),
    Scored(Box<Scored>),
    Checked(Box<Checked>),
    Matrix(Box<SolvedMatrix>),
    /// Black's share of the playouts less White's, for each point by rows from the top.
    Ownership(Vec<Vec<f32>>),
    Sgf(String),
}

/// The functions that a caller may name, to have their words or their drawing.
const SHOWN: &str = "analyze, status, review, score or check";

/// Runs the function of this name.
pub fn call(function: &str, input: &[u8], options: &str, host: Host) -> Result<Reply, Error> {
    let request = Request::read(options)?;
    let Request { verify, history, min_points, komi, .. } = request;
    let (budget, game) = (&mut request.budget(host)?, || request.game(input));
    let text = String::from_utf8_lossy(input);
    let matrix = || text.parse::<Matrix>().map_err(|it| Error::new(ErrorKind::Matrix, it));
    Ok(match function {
        "analyze" => {
            let detail = if request.full { Detail::Lines } else { Detail::Verdicts };
            let options =
                AnalyzeOptions { at: value(request.at), detail, history, verify, review: None };
            Reply::Analyzed(game()?.analyze(&options, budget)?.into())
        }
        "status" => Reply::Mapped(
            game()?.status(&StatusOptions { at: value(request.at), verify }, budget)?.into(),
        ),
        "review" => {
            let game = game()?;
            let options =
                review::Options::of(game.record(), request.player.as_deref(), min_points)?;
            Reply::Reviewed(game.review(&review::Options { verify, ..options }, budget).into())
        }
        "score" => {
            let (dead, seki) = (points(&request.dead), points(&request.seki).unwrap_or_default());
            Reply::Scored(game()?.score(&ScoreOptions { dead, seki, komi, verify }, budget)?.into())
        }
        "check" => Reply::Checked(game()?.check(&request.problem(), budget)?.into()),
        "ownership" => Reply::Ownership(ownership(&game()?.position.board)),
        "solve_matrix" => {
            let name = request.matrix_game.as_deref().unwrap_or("seki");
            let game = name
                .parse()
                .map_err(|_| Error::option(format!("{name:?} is not seki or seki-i")))?;
            Reply::Matrix(solve_matrix(matrix()?, &mut matrix::Solver::new(game), budget).into())
        }
        "matrix_board" => Reply::Sgf(matrix_record(&matrix()?)?),
        _ => return Err(Error::option(format!("{function:?} is not {SHOWN}"))),
    })
}

fn ownership(board: &Board) -> Vec<Vec<f32>> {
    let (guess, size) = (guess(board, Effort::NORMAL), board.size());
    let share = |point| guess.share(Colour::Black, point) - guess.share(Colour::White, point);
    let row = |y| (0..size.width()).map(|x| share(Point::at(x, y))).collect();
    (0..size.height()).rev().map(row).collect()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only text for keys")
}

impl Reply {
    /// The command's JSON.
    pub fn json(&self) -> String {
        json(self)
    }

    /// The command's words.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Analyzed(it) => Some(it.text()),
            Self::Mapped(it) => Some(it.text()),
            Self::Reviewed(it) => Some(it.text()),
            Self::Scored(it) => Some(it.text()),
            Self::Checked(it) => Some(it.text()),
            Self::Matrix(it) => Some(it.text()),
            Self::Ownership(_) | Self::Sgf(_) => None,
        }
    }

    /// The drawing of all of it, or of one fight by its index.
    pub fn svg(&self, fight: Option<usize>) -> Option<String> {
        match (self, fight) {
            (Self::Analyzed(it), Some(index)) => {
                let mut one = it.clone();
                one.analysis.fights = vec![it.analysis.fights.get(index)?.clone()];
                Some(one.svg())
            }
            (Self::Analyzed(it), None) => Some(it.svg()),
            (Self::Mapped(it), _) => Some(it.svg()),
            (Self::Reviewed(it), _) => Some(it.svg()),
            (Self::Checked(it), _) => Some(it.svg()),
            _ => None,
        }
    }
}

/// [`annotate`], or with `is_strip` [`strip`].
pub fn rewrite(
    input: &[u8],
    is_strip: bool,
    options: &str,
    host: Host,
) -> Result<Annotated, Error> {
    let request = Request::read(options)?;
    let (file, Request { game, review, rules, .. }) = (request.file_of(input)?, &request);
    let (rules, encoding) = (value(*rules), request.encoding.clone());
    let (player, min_points) = (request.player.clone(), request.min_points);
    let options = AnnotateOptions {
        game: *game,
        subject: None,
        rules,
        review: *review,
        player,
        min_points,
        encoding,
        threads: None,
    };
    if is_strip { strip(&file) } else { annotate(&file, &options, &mut request.budget(host)?) }
}

/// [`Game::explore`].
pub fn explore(input: &[u8], options: &str, host: Host) -> Result<Explorer, Error> {
    let request = Request::read(options)?;
    request.game(input)?.explore(&request.problem(), &mut request.budget(host)?)
}

/// Runs the explorer's method of this name, and gives JSON. `played` is the move that it takes.
pub fn ask(
    explorer: &mut Explorer,
    method: &str,
    played: &str,
    options: &str,
    host: Host,
) -> Result<String, Error> {
    let request = Request::read(options)?;
    let budget = &mut request.budget(host)?;
    let player: Option<Colour> =
        request.player.as_deref().map(str::parse).transpose().map_err(Error::option)?;
    let played = || played.parse::<Move>().map_err(|it| Error::new(ErrorKind::IllegalMove, it));
    Ok(match method {
        "play" => {
            json(&explorer.play_as(player.unwrap_or(explorer.position().to_play), played()?)?)
        }
        "undo" => json(&explorer.undo()),
        "answer" => json(&explorer.answer(budget)),
        "judge" => json(&explorer.judge(played()?, budget)?),
        "moves" => json(&explorer.moves(budget)),
        _ => return Err(Error::option(format!("an explorer has no method {method:?}"))),
    })
}

/// An error as `[kind, message, line, column]`.
pub fn error_json(error: &Error) -> String {
    let (line, column) = error.place().unzip();
    json(&(error.kind(), error.to_string(), line, column))
}
