"""What the functions take. The names are those of the command's flags."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import TypeAlias, TypedDict

from .results import Colour, Goal

Input: TypeAlias = str | bytes | PathLike[str] | Sequence[str]
"""A record as text or bytes, the path of one, or a board as rows of X, O and . from the top."""


class Limits(TypedDict, total=False):
    """Without `time` or `nodes`, a search gets what the command gives it."""

    time: float | None
    """In seconds."""
    nodes: int | None
    on_progress: Callable[[int], object] | None
    """Gets the nodes so far. False ends the search, as if its budget had run out."""


class FileOptions(Limits, total=False):
    game: int | None
    """The game of a collection, from 1."""
    rules: str | None
    encoding: str | None
    """Of bytes or a file, in place of what they say or of a guess."""


class Options(FileOptions, total=False):
    move: int | None
    """The position after this many moves."""
    variation: Sequence[int]
    """The branch to take at each fork, from 1."""
    to_play: Colour | None
    """The side to move in a problem, or on a board given as rows."""
    verify: bool
    """Has a separate checker replay each proof."""


class AnalyzeOptions(Options, total=False):
    at: str | None
    """Asks about the group at this point only."""
    history: bool
    full: bool
    """Explains every first move."""


class StatusOptions(Options, total=False):
    at: str | None
    """Reads the stones at this point deeply."""


class ReviewOptions(Options, total=False):
    min_points: int | None
    player: str | None
    """A colour, or a name."""


class ScoreOptions(Options, total=False):
    dead: Sequence[str] | None
    """The players' dead stones, in place of ours. One stone stands for its chain."""
    seki: Sequence[str] | None
    komi: float | None


class ProblemOptions(Options, total=False):
    goal: Goal | None
    targets: Sequence[str] | None
    """A stone of each chain at stake. Those of both colours make a race."""
    region: Sequence[str] | None
    area: Sequence[str] | None


class CheckOptions(ProblemOptions, total=False):
    convention: str | None
    both_sides: bool
    all_moves: bool


class AnnotateOptions(FileOptions, total=False):
    review: bool
    """Marks the episodes of a review."""
    min_points: int | None
    player: str | None
