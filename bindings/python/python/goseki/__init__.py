"""Proves seki and life and death in Go. Results have the fields of the command's JSON.

A `str` is the text of a record; a file is given as a `pathlib.Path`. Searches release the GIL,
and Ctrl-C stops them.
"""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal, Unpack, cast

from . import _native, options, results
from ._bridge import Error, Shown, call, run, run_on
from .options import Input, Limits

__all__ = [
    "Error",
    "Explorer",
    "analyze",
    "annotate",
    "check",
    "draw",
    "explain",
    "matrix_board",
    "options",
    "results",
    "review",
    "score",
    "solve_matrix",
    "status",
    "strip",
]


def analyze(source: Input, **given: Unpack[options.AnalyzeOptions]) -> results.Analysis:
    """The fights of a position, with their verdicts."""
    return cast(results.Analysis, call("analyze", source, given))


def status(source: Input, **given: Unpack[options.StatusOptions]) -> results.StatusMap:
    """Each group of a position: alive, dead, in seki or unsettled."""
    return cast(results.StatusMap, call("status", source, given))


def review(source: Input, **given: Unpack[options.ReviewOptions]) -> results.Review:
    """Every group of a game that could have lived or been killed, and when."""
    return cast(results.Review, call("review", source, given))


def score(source: Input, **given: Unpack[options.ScoreOptions]) -> results.Score:
    """Dead stones, seki, territory and the result."""
    return cast(results.Score, call("score", source, given))


def check(source: Input, **given: Unpack[options.CheckOptions]) -> results.Check:
    """Solves a problem, and audits its solution tree if it has one."""
    return cast(results.Check, call("check", source, given))


def annotate(source: Input, **given: Unpack[options.AnnotateOptions]) -> bytes:
    """The record with verdicts, marks and proofs in it."""
    return run_on(partial(_native.rewrite, False), source, given)


def strip(source: Input) -> bytes:
    """The record without what `annotate` added."""
    return run_on(partial(_native.rewrite, True), source, {})


def explain(result: Mapping[str, object]) -> str:
    """The command's words for what one of these functions returned."""
    text = result.reply.text() if isinstance(result, Shown) and result.fight is None else None
    if text is None:
        raise TypeError("give a whole result, as a function of goseki returned it")
    return text


def draw(result: Mapping[str, object]) -> str:
    """The text of an SVG file, for a fight or for what `analyze`, `review` or `check` returned."""
    svg = result._repr_svg_() if isinstance(result, Shown) else None
    if svg is None:
        raise TypeError("give a fight, or what analyze, review or check returned")
    return svg


def _spelled(matrix: str | Sequence[Sequence[int]]) -> str:
    return matrix if isinstance(matrix, str) else json.dumps([[*map(int, row)] for row in matrix])


def solve_matrix(
    matrix: str | Sequence[Sequence[int]],
    game: Literal["seki", "seki-i"] = "seki",
    **limits: Unpack[Limits],
) -> results.SolvedMatrix:
    """Solves Gurvich's game on a matrix, such as "033/303/330"."""
    given = {**limits, "matrix_game": game}
    return cast(results.SolvedMatrix, call("solve_matrix", _spelled(matrix), given))


def matrix_board(matrix: str | Sequence[Sequence[int]]) -> str:
    """A Go position that has this matrix, as SGF."""
    return cast(str, call("matrix_board", _spelled(matrix), {}))


class Explorer:
    """A problem to be played out against the solver, which keeps what it has proved."""

    def __init__(self, source: Input, **given: Unpack[options.ProblemOptions]) -> None:
        """Poses the problem in a position, as `check` does."""
        self._native = run_on(_native.Explorer, source, given)

    def _ask(self, method: str, move: str, given: Mapping[str, object]) -> Any:
        return json.loads(run(partial(self._native.ask, method, move), given))

    def play(self, move: str, player: results.Colour | None = None) -> None:
        """Plays a point or "pass", for the side whose turn it is unless `player` is given."""
        self._ask("play", move, {"player": player})

    def undo(self) -> bool:
        """Takes the last move back, and says whether there was one."""
        return cast(bool, self._ask("undo", "", {}))

    def answer(self, **limits: Unpack[Limits]) -> results.Answer:
        """Best play from here."""
        return cast(results.Answer, self._ask("answer", "", limits))

    def judge(self, move: str, **limits: Unpack[Limits]) -> results.Judgement:
        """What a move comes to. It is not played."""
        return cast(results.Judgement, self._ask("judge", move, limits))

    def moves(self, **limits: Unpack[Limits]) -> list[results.Judgement]:
        """The same for every legal move in the fight."""
        return cast(list[results.Judgement], self._ask("moves", "", limits))
