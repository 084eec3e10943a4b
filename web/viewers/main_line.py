"""Prints the moves of the main line of the SGF on standard input, as a parser reads them."""

import json
import sys

from pysgf import GoGame
from sgfmill import sgf


def katrain(data: bytes) -> list[str]:
    node, moves = GoGame.parse(data.decode()), []
    while node.children:
        node = node.children[0]
        moves += [f"{move.player}{move.coords}" for move in node.moves]
    return moves


def sgfmill(data: bytes) -> list[str]:
    nodes = sgf.Sgf_game.from_bytes(data).get_main_sequence()
    return [str(node.get_move()) for node in nodes if node.get_move()[0]]


parser = {"katrain": katrain, "sgfmill": sgfmill}[sys.argv[1]]
print(json.dumps(parser(sys.stdin.buffer.read())))
