"""The types of the results. Generated from ../schema.json by datamodel-codegen."""

from __future__ import annotations

from typing import Literal, NotRequired, TypeAlias, TypedDict

AdditionKind: TypeAlias = Literal["solution", "reply", "wrong-move"]


class Players(TypedDict):
    black: str | None
    """
    Black's value.
    """
    white: str | None
    """
    White's value.
    """


Basis: TypeAlias = Literal["pass-alive", "search", "playouts", "players"]


Cause: TypeAlias = Literal[
    "eye",
    "outside-liberty",
    "join",
    "adjacent-liberties",
    "no-shared-liberty",
    "nakade",
    "sacrifice",
    "exchange",
    "ko",
    "bent-four",
    "two-eyes",
]


Change: TypeAlias = Literal[
    "arose",
    "seki-made",
    "kill-missed",
    "defence-missed",
    "seki-broken",
    "seki-collapsed",
    "played-elsewhere",
    "killed",
    "lived",
    "shifted",
]


ClassOrUnknown: TypeAlias = Literal[
    "complete-seki",
    "semi-complete-seki",
    "seki",
    "row-wins",
    "column-wins",
    "first-wins",
    "row-wins-or-draw",
    "column-wins-or-draw",
    "unknown",
]


Colour: TypeAlias = Literal["black", "white"]


Convention: TypeAlias = Literal[
    "right-comment",
    "correct-comment",
    "plus-comment",
    "status",
    "good-for-side",
    "correct-move-comment",
    "node-name",
    "tesuji",
    "wrong-comment",
    "wrong-variation",
    "bad-move",
    "triangle",
    "unmarked",
    "main-line",
]


class Count(TypedDict):
    button: float
    """
    Half a point for passing first, under rules with a button.
    """
    dame: int
    """
    The side's share of the dame that a record left unplayed, under area rules.
    """
    dead: int
    """
    The opponent's dead stones, under territory rules.
    """
    handicap: int
    """
    White's compensation for Black's handicap stones.
    """
    komi: float
    """
    White's komi.
    """
    prisoners: int
    """
    Stones captured in play, under territory rules.
    """
    stones: int
    """
    Living stones, under area rules.
    """
    tax: int
    """
    The group tax, which is taken off: two points for each group that lives with two eyes.
    """
    territory: int
    """
    Points of territory.
    """
    total: float
    """
    The sum.
    """


CycleKind: TypeAlias = Literal["multiple-ko", "eternal-life", "round-robin-ko"]


DisputeCause: TypeAlias = Literal[
    "group", "marks", "seki-eyes", "must-fill", "handicap", "dead-in-seki"
]


Ending: TypeAlias = Literal["captured", "dead", "standing"]


Feature: TypeAlias = Literal[
    "eye", "outside-liberty", "join", "adjacent-liberties", "no-shared-liberty", "ko"
]


FightOutcome: TypeAlias = Literal[
    "black-kills", "white-kills", "seki", "life", "exchange", "ko", "unknown"
]


FindingKind: TypeAlias = Literal[
    "right-move-fails",
    "wrong-move-works",
    "missing-solution",
    "unanswered-reply",
    "not-clean",
    "second-best",
]


Goal: TypeAlias = Literal["kill", "live", "capture", "save", "cut", "connect", "race"]


HandicapBonus: TypeAlias = Literal["0", "n-1", "n"]


Kind: TypeAlias = Literal[
    "multiple-ko",
    "eternal-life",
    "round-robin-ko",
    "three-points-without-capturing",
    "bent-four",
    "ten-thousand-year-ko",
    "double-ko",
    "hanezeki",
    "big-eye",
    "one-eye-each",
    "no-eyes",
    "false-eye",
    "many-groups",
    "one-sided-dame",
    "sending-two-returning-one",
    "pure",
]


KoKind: TypeAlias = Literal["direct", "approach", "multi-stage", "cycle"]


KoRule: TypeAlias = Literal["simple", "positional", "situational"]


Level: TypeAlias = Literal["matrix", "first-capture", "liberty-game", "full-search"]


MatrixClass: TypeAlias = Literal[
    "complete-seki",
    "semi-complete-seki",
    "seki",
    "row-wins",
    "column-wins",
    "first-wins",
    "row-wins-or-draw",
    "column-wins-or-draw",
]


MatrixMoveItem: TypeAlias = int


MatrixMove: TypeAlias = Literal["pass"] | list[MatrixMoveItem]


DrawingItem: TypeAlias = int


UnknownItem: TypeAlias = int


WinningItem: TypeAlias = int


class MatrixPlay(TypedDict):
    drawing: list[list[DrawingItem]]
    """
    The first moves that draw.
    """
    line: list[MatrixMove]
    """
    Best play.
    """
    unknown: list[list[UnknownItem]]
    """
    The first moves that the budget left open.
    """
    winner: Literal["row", "column", "draw", "unknown"]
    """
    The result of best play.
    """
    winning: list[list[WinningItem]]
    """
    The first moves that win.
    """


Move: TypeAlias = str


Outcome: TypeAlias = Literal["kill", "life", "seki", "ko", "unknown"]


Point: TypeAlias = str


Points: TypeAlias = list[Point]


class Eyes(TypedDict):
    black: list[Points]
    """
    Black's value.
    """
    white: list[Points]
    """
    White's value.
    """


class Kos(TypedDict):
    black: list[Points]
    """
    Black's value.
    """
    white: list[Points]
    """
    White's value.
    """


class Outside(TypedDict):
    black: list[Points]
    """
    Black's value.
    """
    white: list[Points]
    """
    White's value.
    """


class Reading(TypedDict):
    goal: Goal
    """
    The task of the side to move.
    """
    targets: Points
    """
    The stones at stake.
    """


MoveItem: TypeAlias = int


class Reason(TypedDict):
    classes: NotRequired[list[ClassOrUnknown] | None]
    """
    The classes of the summands, for Proposition 3.
    """
    column: NotRequired[int | None]
    """
    The column that it is about.
    """
    move: NotRequired[list[MoveItem] | None]
    """
    The move of Lemma 3.
    """
    player: NotRequired[Literal["row", "column"]]
    """
    The player that it is about.
    """
    row: NotRequired[int | None]
    """
    The row that it is about.
    """
    source: str
    """
    Its name in the paper, such as Lemma 1.
    """
    text: str
    """
    What it says of this matrix.
    """


Remark: TypeAlias = str


Rules: TypeAlias = Literal["japanese", "korean", "chinese", "aga", "new-zealand", "tromp-taylor"]


class Count1(TypedDict):
    black: Count
    """
    Black's value.
    """
    white: Count
    """
    White's value.
    """


class MustFill(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


class OneSidedDame(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


class SekiEyes(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


class Territory(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


Scoring: TypeAlias = Literal["area", "territory"]


Shape: TypeAlias = str


SizeItem: TypeAlias = int


Size: TypeAlias = list[SizeItem]


Status: TypeAlias = Literal["alive", "dead", "seki", "unsettled"]


class Summand(TypedDict):
    columns: list[int]
    """
    Its columns in the whole.
    """
    matrix: str
    """
    As it is read: 033/303/330, or 10,2/2,10.
    """
    rows: list[int]
    """
    Its rows in the whole.
    """


Tax: TypeAlias = Literal["none", "seki", "all"]


Theme: TypeAlias = Literal[
    "ladder",
    "net",
    "snapback",
    "throw-in",
    "false-eye",
    "vital-point",
    "hane",
    "shortage-of-liberties",
    "under-the-stones",
    "connect-and-die",
    "eye-against-none",
    "race",
    "connection",
    "cut",
    "seki",
    "ko",
]


class Trial(TypedDict):
    dead: Points
    """
    The stones that best play after it is proved to lose.
    """
    line: list[Move]
    """
    That play, alternating from the opponent's reply: the refutation, if the move loses.
    """
    outcome: FightOutcome
    """
    The result of best play after it.
    """
    point: Point
    """
    The point played.
    """
    points: int | None
    """
    Black's lead after this move, counted as for the opening.
    """


TurnSource: TypeAlias = Literal["option", "tree", "record", "default"]


Verdict: TypeAlias = Literal[
    "complete-seki",
    "semi-complete-seki",
    "seki",
    "black-kills",
    "white-kills",
    "first-player-kills",
    "black-kills-or-seki",
    "white-kills-or-seki",
    "unsettled",
    "exchange",
    "ko",
    "unknown",
]


class Verified(TypedDict):
    line: list[Move]
    """
    The play that refutes it; else empty.
    """
    positions: int | None
    """
    The positions that it visited, if it confirmed the proof.
    """
    result: Literal["confirmed", "unfinished", "refuted"]
    """
    What the separate checker made of the proof.
    """


class Addition(TypedDict):
    kind: AdditionKind
    """
    What the line is.
    """
    moves: list[Move]
    """
    The moves from the root to its first one.
    """


class Rim(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


class Assumptions(TypedDict):
    area: Points
    """
    The points on which play was read.
    """
    defender: Colour | None
    """
    The owner of the stones at stake; null in a race.
    """
    goal: Goal
    """
    The task of the side to move.
    """
    rim: Rim
    """
    The empty points just outside the area that are taken to be that side's.
    """
    rules: Rules
    """
    The rules in force.
    """
    targets: Points
    """
    The stones at stake.
    """
    to_play_from: TurnSource
    """
    What told the side to move.
    """
    walls: Points
    """
    The stones round them that are taken to live.
    """


class Chance(TypedDict):
    after: Outcome
    """
    The result that the opponent could have after the move.
    """
    area: Points
    """
    The points on which play was read.
    """
    before: Outcome
    """
    The result that the player could have had.
    """
    better: Move
    """
    A move that gets the result before; pass if none was needed.
    """
    elsewhere: bool
    """
    Whether the move was played away from the stones.
    """
    idea: str | None
    """
    The main idea, in one sentence.
    """
    line: list[Move]
    """
    Best play, starting with that move.
    """
    mistake: bool
    """
    Whether it is proved, was played in the fight, and was no part of a ko.
    """
    move: int
    """
    The number of the move, from 1.
    """
    player: Colour
    """
    Who played it.
    """
    point: Move
    """
    The move.
    """
    proved: bool
    """
    Whether both are proved. If not, the chance is likely.
    """
    refutation: list[Move]
    """
    Best play after the move that was played.
    """
    stones: Points
    """
    The stones whose fate differs between the two results.
    """
    targets: Points
    """
    The chain among them that the results are about.
    """
    text: str
    """
    The chance in words.
    """
    themes: list[Theme]
    """
    The ideas in its proof: those of the better move, and then those of the refutation.
    """
    verified: NotRequired[Verified | None]
    """
    What the checker made of the proof, if it was asked.
    """
    walls: Points
    """
    The chains round the area, which a proof takes to be alive.
    """


class Cycle(TypedDict):
    first: Colour
    """
    Who plays the first of the moves.
    """
    kind: CycleKind
    """
    Its name.
    """
    kos: int
    """
    The number of kos that are taken in it.
    """
    moves: list[Point]
    """
    Once round.
    """
    played: bool
    """
    Whether the record has just played these moves, so that the repetition is a fact.
    """
    stakes: Points
    """
    The stones whose life hangs on it.
    """


class DisputedGroup(TypedDict):
    area: Points
    """
    The points on which the search read it. Empty for any other basis.
    """
    basis: Basis
    """
    What decided it.
    """
    colour: Colour
    """
    Their colour.
    """
    status: Status
    """
    Their status.
    """
    stones: Points
    """
    The stones.
    """
    walls: Points
    """
    The chains round that area, which the search takes to be alive.
    """


class Episode(TypedDict):
    captured_at: int | None
    """
    The move at which they were captured.
    """
    chances: list[Chance]
    """
    In the order of the game.
    """
    ending: Ending
    """
    What the game made of the stones; in a race, of those of the side that had the last chance.
    """
    owner: Colour | None
    """
    Whose stones they are; null in a race.
    """
    points: int
    """
    Roughly what their fate is worth.
    """
    stones: Points
    """
    The stones at stake at the last chance.
    """
    title: str
    """
    The episode in a line.
    """


class Stakes(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


class Event(TypedDict):
    after: Verdict | None
    """
    The verdict after it; null if the fight is over.
    """
    before: Verdict | None
    """
    The verdict before it; null if there was no fight.
    """
    better: Move | None
    """
    A move that does better in the fight; pass if it needed none.
    """
    change: Change
    """
    What the move did.
    """
    line: list[Move]
    """
    Best play from better.
    """
    mistake: bool
    """
    Whether the player is to blame; see analyze.md.
    """
    move: int
    """
    The move's number, from 1.
    """
    player: Colour
    """
    Who played it.
    """
    point: Move
    """
    The move.
    """
    proved: bool
    """
    Whether the verdicts that are given are proved.
    """
    stakes: Stakes
    """
    The stones whose fate the move changed.
    """
    text: str
    """
    All this in words.
    """


class Exchange(TypedDict):
    black: Points
    """
    Black's value.
    """
    white: Points
    """
    White's value.
    """


class Group(TypedDict):
    area: Points
    """
    The points on which the search read it. Empty for any other basis.
    """
    basis: Basis
    """
    What decided it.
    """
    colour: Colour
    """
    Their colour.
    """
    status: Status
    """
    Their status.
    """
    stones: Points
    """
    The stones.
    """
    verified: NotRequired[Verified | None]
    """
    With --verify, if the search gave a proof.
    """
    walls: Points
    """
    The chains round that area, which the search takes to be alive.
    """


class Moves(TypedDict):
    black: Point | None
    """
    Black's value.
    """
    white: Point | None
    """
    White's value.
    """


class GroupStatus(TypedDict):
    area: Points
    """
    The points on which a proof read play.
    """
    colour: Colour
    """
    The colour of the stones.
    """
    ko: bool
    """
    Whether best play is a ko, with either side first.
    """
    moves: Moves
    """
    Each side's best first move; null where it needs none or has none.
    """
    proved: bool
    """
    Whether the status is proved of every chain, while the walls live.
    """
    status: Status
    """
    A guess unless proved.
    """
    stones: Points
    """
    The stones.
    """
    text: str
    """
    The status in words.
    """
    verified: NotRequired[Verified | None]
    """
    With --verify, if a search gave a proof.
    """
    walls: Points
    """
    The stones round them that the proof takes to live.
    """


class Inexact(TypedDict):
    kind: Feature
    """
    What it is.
    """
    points: Points
    """
    Where it is.
    """


class Ko(TypedDict):
    favours: Colour
    """
    The side that wins if neither has a threat. In a direct ko it takes first, and the other must find the first threat.
    """
    kind: KoKind | None
    """
    `None` where the search could not tell.
    """


LibertyMatrix = TypedDict(
    "LibertyMatrix",
    {
        "class": MatrixClass | None,
        "entries": list[list[int]],
        "exact": bool,
        "inexact": list[Inexact],
        "liberties": list[list[Points]],
        "with_eyes": MatrixClass | None,
    },
)


class Opening(TypedDict):
    dead: Points
    """
    The stones that best play is proved to lose.
    """
    line: list[Move]
    """
    Best play, alternating from this side. It is empty in a seki that needs no move, and where only verdicts were asked for.
    """
    moves: list[Trial]
    """
    Each legal move on the fight's points, unless only verdicts were asked for.
    """
    outcome: FightOutcome
    """
    The result of best play.
    """
    points: int | None
    """
    Black's lead on the fight's `counted` points after best play for points, under the rules in force and with no ko threats. Only a small fight is counted, and only if lines were asked for or the option `at` is given.
    """


class OtherSide(TypedDict):
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    move: Move | None
    """
    One best first move; pass if none is needed. A guess unless proved.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    to_play: Colour
    """
    The side that moves first.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class Overruled(TypedDict):
    cause: Cause
    """
    The reason.
    """
    colour: Colour | None
    """
    The side whose stones or points these are, if they are one side's.
    """
    points: Points
    """
    The stones or points that the reason is about.
    """
    text: str
    """
    The reason as a sentence.
    """


class Race(TypedDict):
    black: list[Points]
    """
    The stones of Black's chains, in the order of its columns.
    """
    eyes: Eyes
    """
    For each chain, its liberties in eyes.
    """
    kos: Kos
    """
    For each chain, its liberties on which a ko is taken.
    """
    matrix: LibertyMatrix
    """
    The liberties that they share.
    """
    outside: Outside
    """
    For each chain, its other liberties.
    """
    white: list[Points]
    """
    The stones of White's chains, in the order of the matrix's rows.
    """


class Review(TypedDict):
    episodes: list[Episode]
    """
    The story of each group or race, the largest first.
    """
    exhausted: bool
    """
    Whether the budget ended before all was looked at.
    """
    file: str
    """
    The path as it was given, or archive!member.
    """
    game: int
    """
    The game's number in the file, from 1.
    """
    groups: int
    """
    How many groups were in doubt at some move, and were followed.
    """
    players: Players
    """
    The players' names.
    """
    size: Size
    """
    The width and height of the board.
    """
    warnings: list[Remark]
    """
    The repairs and guesses that reading the record took.
    """


class RuleSet(TypedDict):
    button: bool
    """
    Whether the first side to pass gets half a point. It counts only under area scoring.
    """
    handicap_bonus: HandicapBonus
    """
    What White gets for Black's handicap stones.
    """
    ko: KoRule
    """
    Which repetitions are forbidden.
    """
    scoring: Scoring
    """
    What a side scores.
    """
    suicide: bool
    """
    Whether a player may take the last liberty of their own chain of several stones.
    """
    tax: Tax
    """
    Which enclosed points do not count.
    """


SolvedMatrix = TypedDict(
    "SolvedMatrix",
    {
        "class": ClassOrUnknown,
        "column_first": MatrixPlay,
        "column_sums": list[int],
        "game": Literal["seki", "seki-i"],
        "height": int,
        "idsm": bool,
        "matrix": str,
        "prime": bool,
        "reasons": list[Reason],
        "row_first": MatrixPlay,
        "row_sums": list[int],
        "summands": list[Summand],
    },
)


class StatusMap(TypedDict):
    board: list[str]
    """
    The rows from the top: X black, O white, . empty.
    """
    exhausted: bool
    """
    Whether the budget ended before all was looked at.
    """
    file: str
    """
    The path as it was given, or archive!member.
    """
    game: int
    """
    The game's number in the file, from 1.
    """
    groups: list[GroupStatus]
    """
    Every stone, once.
    """
    move: int
    """
    The number of moves played before the position.
    """
    rules: Rules
    """
    The rules in force.
    """
    size: Size
    """
    The board.
    """
    warnings: list[Remark]
    """
    The repairs and guesses that reading the file took.
    """


class Alternative(TypedDict):
    goal: Goal
    """
    The task of the side to move.
    """
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    move: Move | None
    """
    One best first move; pass if none is needed. A guess unless proved.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    targets: Points
    """
    The stones at stake.
    """
    to_play: Colour
    """
    The side that moves first.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class Answer(TypedDict):
    area: Points
    """
    The points on which the problem was read.
    """
    board: list[str]
    """
    The rows from the top, after the moves so far.
    """
    goal: Goal
    """
    The task of the side that moved first.
    """
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    move: Move | None
    """
    Its best move; pass if none is needed.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    targets: Points
    """
    The stones at stake, as they stood at the start.
    """
    text: str
    """
    The answer in words.
    """
    to_play: Colour
    """
    The side whose turn it is.
    """
    walls: Points
    """
    The stones that are taken to be alive.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class Dispute(TypedDict):
    cause: DisputeCause | None
    """
    The one change to our count that gives the record's result.
    """
    group: DisputedGroup | None
    """
    Where the cause is a group: that group, with our status.
    """
    margin: float | None
    """
    The record's margin for Black, where it is not ours.
    """
    marked_alive: Points
    """
    The stones that we call dead, and the marks do not.
    """
    marked_dead: Points
    """
    The stones that the record's marks make dead, and we do not.
    """
    points: Points
    """
    Points that one count gives to a side and the other does not, where the marks agree with us on every stone.
    """


class First(TypedDict):
    black: Opening
    """
    Black's value.
    """
    white: Opening
    """
    White's value.
    """


class Fight(TypedDict):
    area: Points
    """
    The points on which play was read.
    """
    black: list[Points]
    """
    The stones of Black's chains, in the order of its columns.
    """
    counted: Points
    """
    The points that points counts; empty if the fight was not counted.
    """
    exchange: Exchange | None
    """
    In an exchange, the stones that each side loses.
    """
    eyes: Eyes
    """
    For each chain, its liberties in eyes.
    """
    first: First
    """
    What happens if that side moves first.
    """
    kinds: list[Kind]
    """
    Every name that fits, the most telling first.
    """
    kos: Kos
    """
    For each chain, its liberties on which a ko is taken.
    """
    matrix: LibertyMatrix
    """
    The liberties that they share.
    """
    one_sided_dame: OneSidedDame
    """
    The shared liberties of a seki that only this side can fill.
    """
    outside: Outside
    """
    For each chain, its other liberties.
    """
    overruled: Overruled | None
    """
    Why the verdict is not the matrix's class.
    """
    proof: Level | None
    """
    The simplest game that proves it.
    """
    proved: bool
    """
    Whether the verdict is proved, for play on area while walls live.
    """
    shape: Shape
    """
    The same for fights that differ only in place, symmetry and colour.
    """
    unproved: Points
    """
    The lesser chains of a proved seki whose fate its proof leaves open.
    """
    verdict: Verdict
    """
    A guess unless proved; see verdicts.md.
    """
    verified: NotRequired[Verified | None]
    """
    With --verify, if the search gave a proof.
    """
    walls: Points
    """
    The stones round them that are taken to live.
    """
    white: list[Points]
    """
    The stones of White's chains, in the order of the matrix's rows.
    """


class Finding(TypedDict):
    error: bool
    """
    Whether it is proved to mislead a learner. If not, it is a suggestion.
    """
    kind: FindingKind
    """
    See trees.md.
    """
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    moves: list[Move]
    """
    The moves from the root to the one in question.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    text: str
    """
    The finding in words.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class FirstMove(TypedDict):
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    move: Move
    """
    Its first move.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class Judgement(TypedDict):
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    move: Move
    """
    The move that was judged.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    right: bool | None
    """
    Whether it achieves something, and as much as any move does; a guess unless proved.
    """
    text: str
    """
    The judgement in words.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class Score(TypedDict):
    board: list[str]
    """
    The rows from the top: X black, O white, . empty.
    """
    count: Count1
    """
    The sums.
    """
    dead: Points
    """
    The stones counted as dead; some may be unsettled too.
    """
    dispute: Dispute | None
    """
    How the record's result or marks differ from ours; null if they do not, or if the position is not the last.
    """
    estimate: bool
    """
    Whether unsettled stones or open borders could change the result.
    """
    exhausted: bool
    """
    Whether the budget ended before all was looked at.
    """
    file: str
    """
    The path as it was given, or archive!member.
    """
    game: int
    """
    The game's number in the file, from 1.
    """
    groups: list[Group]
    """
    Every stone, once.
    """
    margin: float
    """
    Black's total less White's.
    """
    move: int
    """
    The number of moves played before the position.
    """
    must_fill: MustFill
    """
    Enclosed points that their owner must fill once the dame are filled. They are territory only under area rules.
    """
    one_sided_dame: OneSidedDame
    """
    Liberties in a seki that only this side can fill; empty under territory rules.
    """
    open: list[Points]
    """
    The places whose border is not closed.
    """
    players: Players
    """
    Their names.
    """
    recorded_result: str | None
    """
    RE as it is written.
    """
    result: str
    """
    As in SGF: B+3, W+0.5, 0.
    """
    rule_set: RuleSet
    """
    The rules of the count.
    """
    rules: Rules
    """
    The preset that is nearest to rule_set.
    """
    rules_guessed: bool
    """
    Whether neither --rules nor RU named them.
    """
    seki: Points
    """
    The stones that live in seki.
    """
    seki_eyes: SekiEyes
    """
    Points enclosed by a group in seki or without two eyes. They are territory only under rules with no tax.
    """
    size: Size
    """
    The board.
    """
    territory: Territory
    """
    The points that count, those under dead stones included.
    """
    unsettled: Points
    """
    The stones whose status is in doubt.
    """
    warnings: list[Remark]
    """
    The repairs and guesses that reading the file took.
    """


class Analysis(TypedDict):
    asked: NotRequired[GroupStatus | None]
    """
    With --at: the status of that chain, unless it is in a fight of several chains that is proved.
    """
    board: list[str]
    """
    The rows from the top: X black, O white, . empty.
    """
    cycle: Cycle | None
    """
    A repetition that neither side can leave without loss. It is a reading, and no proof.
    """
    exhausted: bool
    """
    Whether the budget ended before all was looked at.
    """
    fights: list[Fight]
    """
    In the order of their lowest stones.
    """
    file: str
    """
    The path as it was given, or archive!member.
    """
    game: int
    """
    The game's number in the file, from 1.
    """
    history: NotRequired[list[Event] | None]
    """
    With --history: the moves at which a verdict changed, in order.
    """
    komi: float | None
    """
    In points.
    """
    move: int
    """
    The number of moves played before the position.
    """
    players: Players
    """
    Their names.
    """
    rules: Rules
    """
    The rules in force.
    """
    seki: Points
    """
    Every stone of each group that lives in seki, also of chains that touch no shared liberty.
    """
    size: Size
    """
    The board.
    """
    warnings: list[Remark]
    """
    The repairs and guesses that reading the file took.
    """


class Audit(TypedDict):
    accepted: int
    """
    The faults and unchecked moves that --accepted left out.
    """
    checked: int
    """
    The marked moves that were proved right or wrong.
    """
    conventions: list[Convention]
    """
    How the author marks moves; see trees.md.
    """
    findings: list[Finding]
    """
    The faults: the errors, and then the suggestions.
    """
    misread: bool
    """
    Whether the tree fits no reading of the diagram, so that it was not judged.
    """
    reading: Reading | None
    """
    The goal and targets under which the tree was judged, if they are not the answer's.
    """
    right: list[Move]
    """
    The first moves that are marked right.
    """
    second_best: list[Finding]
    """
    Moves that work and are second best, which is no fault.
    """
    unchecked: int
    """
    The marked moves that were not.
    """
    unchecked_moves: list[list[Move]]
    """
    The moves from the root to each of those.
    """
    wrong: list[Move]
    """
    The first moves that are marked wrong.
    """


class Check(TypedDict):
    added: NotRequired[list[Addition] | None]
    """
    With --extend, if the answer is proved: the lines that were added to the tree.
    """
    alternative: NotRequired[Alternative | None]
    """
    Another question that the diagram may as well ask, if it has another answer.
    """
    assumed: Assumptions
    """
    What the proof takes for granted.
    """
    difficulty: int | None
    """
    From 1 up, by the effort of the proof; null with no proof.
    """
    exhausted: bool
    """
    Whether the budget ended before all was looked at.
    """
    file: str
    """
    The path as it was given, or archive!member.
    """
    game: int
    """
    The game's number in the file, from 1.
    """
    ko: Ko | None
    """
    Set when the outcome is a ko.
    """
    line: list[Move]
    """
    That play; it may be empty.
    """
    move: Move | None
    """
    One best first move; pass if none is needed. A guess unless proved.
    """
    moves: NotRequired[list[FirstMove] | None]
    """
    With --all-moves: each first move, the best first and the unproved last.
    """
    other_side: NotRequired[OtherSide | None]
    """
    With --both-sides: the answer if the other side moves first.
    """
    outcome: Outcome
    """
    The result of best play after it; a guess unless proved.
    """
    proved: bool
    """
    Whether the outcome is proved.
    """
    race: Race | None
    """
    The chains of a capturing race.
    """
    shape: Shape
    """
    The same for problems that differ only in place, symmetry and colour.
    """
    to_play: Colour
    """
    The side that moves first.
    """
    tree: Audit | None
    """
    The audit; null if the file has no solution tree.
    """
    verified: NotRequired[Verified | None]
    """
    With --verify, if the answer is proved.
    """
    warnings: list[Remark]
    """
    The repairs and guesses that reading the file took.
    """
    winner: Colour | None
    """
    The side that kills or lives; null for seki, ko, unknown, and a race in which both live.
    """


class Results(TypedDict):
    analyze: Analysis
    answer: Answer
    check: Check
    judgement: Judgement
    matrix: SolvedMatrix
    review: Review
    score: Score
    status: StatusMap
