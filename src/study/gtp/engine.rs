//! The commands. The engine takes a line and gives a response, and does no input or output itself.

use goseki_go::{Colour, Move, ParseError, PointSet, RuleSet, Size};
use goseki_record::{Record, handicap_points};

use super::game::{Chosen, Game, Until};
use super::protocol::{Failure, Reply, Request, SYNTAX_ERROR, is_number};
use super::{display, moves, owl};
use crate::view::board::Diagram;

/// Gives the first game of the file with this name.
type Loader = Box<dyn Fn(&str) -> Option<Record>>;

/// Reads the name of a rule set.
type RulesReader = fn(&str) -> Result<RuleSet, ParseError>;

/// A GTP engine for status and scoring.
pub(crate) struct Engine {
    pub game: Game,
    /// Whether `genmove` plays as `kgs-genmove_cleanup` does.
    pub captures_all_dead: bool,
    load: Loader,
    read_rules: RulesReader,
    has_quit: bool,
}

type Handler = fn(&mut Engine, &Request) -> Reply;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("seki".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, request| {
        Ok(request.arguments().first().is_some_and(|name| handler(name).is_some()).to_string())
    }),
    ("list_commands", |_, _| {
        Ok(COMMANDS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join("\n"))
    }),
    ("quit", Engine::quit),
    ("boardsize", Engine::boardsize),
    ("clear_board", Engine::clear_board),
    ("komi", Engine::komi),
    ("fixed_handicap", Engine::fixed_handicap),
    ("place_free_handicap", Engine::place_free_handicap),
    ("set_free_handicap", Engine::set_free_handicap),
    ("play", |engine, request| done(engine.game.play(request.argument(0)?, request.argument(1)?))),
    ("genmove", |engine, request| engine.generate(request, engine.captures_all_dead)),
    ("undo", |engine, _| done(engine.game.undo())),
    ("time_settings", |_, request| whole_numbers(request, 0..3)),
    ("time_left", |_, request| request.argument::<Colour>(0).and(whole_numbers(request, 1..3))),
    ("final_score", |engine, _| Ok(engine.game.score().result())),
    ("final_status_list", |engine, request| {
        display::status_list(&engine.game, &request.argument::<String>(0)?)
    }),
    ("loadsgf", Engine::loadsgf),
    ("reg_genmove", |engine, request| {
        Ok(engine.choose(request.argument(0)?, engine.captures_all_dead).to_string())
    }),
    ("showboard", |engine, _| {
        let diagram = Diagram::new(engine.game.board()).to_string();
        Ok(format!("\n{}", anstream::adapter::strip_str(&diagram)))
    }),
    // GNU Go's, which scripts use beside its scoring.
    ("estimate_score", |engine, _| Ok(engine.game.score().result())),
    ("final_status", |engine, request| display::status(&engine.game, request.argument(0)?)),
    ("captures", |engine, request| {
        Ok(engine.game.position.prisoners[request.argument::<Colour>(0)?].to_string())
    }),
    ("list_stones", |engine, request| {
        Ok(display::vertices(&engine.game.board().stones(request.argument(0)?)))
    }),
    ("is_legal", |engine, request| {
        Ok(u8::from(engine.game.after(request.argument(0)?, request.argument(1)?).is_some())
            .to_string())
    }),
    ("query_boardsize", |engine, _| Ok(engine.game.board().size().width().to_string())),
    ("get_komi", |engine, _| Ok(engine.game.komi.to_string())),
    ("dragon_status", |engine, request| owl::dragon_status(&engine.game, request)),
    ("owl_attack", |engine, request| owl::owl(&engine.game, request, false)),
    ("owl_defend", |engine, request| owl::owl(&engine.game, request, true)),
    ("kgs-rules", Engine::kgs_rules),
    ("kgs-genmove_cleanup", |engine, request| engine.generate(request, true)),
    ("gogui-analyze_commands", |_, _| Ok(display::ANALYZE_COMMANDS.into())),
    ("seki-fights", |engine, _| Ok(display::fights(&engine.game))),
    ("seki-verdicts", |engine, _| Ok(display::verdicts(&engine.game))),
    ("seki-explain", |engine, request| display::explanation(&engine.game, request.argument(0)?)),
    ("seki-line", |engine, request| {
        display::line(&engine.game, request.argument(0)?, request.argument(1)?)
    }),
    ("seki-territory", |engine, _| Ok(display::territory(&engine.game))),
];

const BAD_HANDICAP: Failure = "invalid number of stones";

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|&&(known, _)| known == name).map(|&(_, handler)| handler)
}

fn done(result: Result<(), Failure>) -> Reply {
    result.map(|()| String::new())
}

/// The engine needs no clock, so it only checks the syntax of the commands that set one.
fn whole_numbers(request: &Request, mut places: std::ops::Range<usize>) -> Reply {
    done(places.try_for_each(|index| request.argument::<i64>(index).map(drop)))
}

impl Engine {
    /// An engine with an empty board and no komi. `load` gives the first game of a named file.
    pub fn new(size: Size, load: Loader, read_rules: RulesReader) -> Self {
        Self {
            game: Game::new(size, 0.0, Chosen::default()),
            captures_all_dead: false,
            load,
            read_rules,
            has_quit: false,
        }
    }

    /// The whole response to one line, or none if the line is empty or a comment.
    pub fn respond(&mut self, line: &[u8]) -> Option<String> {
        let request = Request::parse(line)?;
        let reply =
            handler(&request.name).ok_or("unknown command").and_then(|run| run(self, &request));
        Some(request.response(reply))
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn size(&self) -> Size {
        self.game.board().size()
    }

    fn quit(&mut self, _: &Request) -> Reply {
        self.has_quit = true;
        done(Ok(()))
    }

    fn boardsize(&mut self, request: &Request) -> Reply {
        let side = u8::try_from(request.argument::<u32>(0)?).ok();
        self.game.clear(side.and_then(|side| Size::new(side, side)).ok_or("unacceptable size")?);
        done(Ok(()))
    }

    fn clear_board(&mut self, _: &Request) -> Reply {
        self.game.clear(self.size());
        done(Ok(()))
    }

    fn komi(&mut self, request: &Request) -> Reply {
        self.game.komi = Some(request.argument::<f64>(0)?)
            .filter(|komi| komi.is_finite())
            .ok_or(SYNTAX_ERROR)?;
        self.game.chosen.komi = Some(self.game.komi);
        done(Ok(()))
    }

    fn kgs_rules(&mut self, request: &Request) -> Reply {
        request.argument::<String>(0)?;
        self.game.chosen.rules =
            Some((self.read_rules)(&request.rest).map_err(|_| "unknown rules")?);
        done(Ok(()))
    }

    fn is_handicap(&self, stones: usize) -> bool {
        (2..self.size().points().len()).contains(&stones)
    }

    fn place_handicap(
        &mut self,
        request: &Request,
        place: fn(Size, u32) -> Option<PointSet>,
    ) -> Reply {
        let count =
            Some(request.argument::<u32>(0)?).filter(|&count| self.is_handicap(count as usize));
        let stones = count.and_then(|count| place(self.size(), count)).ok_or(BAD_HANDICAP)?;
        self.game.set_handicap(&stones)?;
        Ok(display::vertices(&stones))
    }

    fn fixed_handicap(&mut self, request: &Request) -> Reply {
        self.place_handicap(request, |size, stones| handicap_points(size, stones, &[]))
    }

    fn place_free_handicap(&mut self, request: &Request) -> Reply {
        self.place_handicap(request, |size, stones| Some(moves::free_handicap(size, stones)))
    }

    fn set_free_handicap(&mut self, request: &Request) -> Reply {
        let count = request.arguments().len();
        let listed: Vec<Move> =
            (0..count).map(|index| request.argument(index)).collect::<Result<_, _>>()?;
        let stones =
            listed.into_iter().filter_map(Move::point).collect::<PointSet>() & self.size().points();
        if stones.len() != count || !self.is_handicap(count) {
            return Err("bad vertex list");
        }
        done(self.game.set_handicap(&stones))
    }

    fn choose(&self, colour: Colour, cleans_up: bool) -> Move {
        if cleans_up {
            moves::cleanup(&self.game, colour)
        } else {
            moves::needed(&self.game, colour)
        }
    }

    fn generate(&mut self, request: &Request, cleans_up: bool) -> Reply {
        let colour = request.argument(0)?;
        let choice = self.choose(colour, cleans_up);
        self.game.play(colour, choice)?;
        // A pass in the cleanup says that no stone of the opponent's is dead.
        if cleans_up && choice == Move::Pass {
            self.game.conceded |= self.game.board().stones(!colour);
        }
        Ok(choice.to_string())
    }

    /// Answers with the side to move, as GNU Go does. All but a last move is the file's name.
    fn loadsgf(&mut self, request: &Request) -> Reply {
        request.argument::<String>(0)?;
        let (name, before) = match request.rest.rsplit_once([' ', '\t']) {
            Some((name, last)) if is_number(last) || last.parse::<Until>().is_ok() => {
                (name.trim_ascii_end(), Some(last.parse().map_err(|_| SYNTAX_ERROR)?))
            }
            _ => (request.rest.as_str(), None),
        };
        let unquoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        let record = (self.load)(unquoted.unwrap_or(name)).ok_or("cannot load file")?;
        self.game.load(&record, before);
        Ok(self.game.position.to_play.to_string())
    }
}
