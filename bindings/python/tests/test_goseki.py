import _thread
import pickle
import re
import signal
import threading
from pathlib import Path

import pytest

import goseki

GAME, PROBLEM = Path("examples/game.sgf"), Path("examples/problems/faulty-tree.sgf")
CORNER = ["......", "XXXXX.", "OOOOX.", "...OX.", "...OX."]
OPEN = "(;SZ[19]AW[cc:hc][cd]AB[bf:if][jb:je]PL[B])"


@pytest.mark.parametrize("name", ["analyze", "status", "review", "score", "check"])
def test_results_are_the_json_of_the_command(seki, name):
    path = PROBLEM if name == "check" else GAME
    assert getattr(goseki, name)(path) == seki(name, path)[0]


def test_text_bytes_and_rows_are_one_game():
    whole = goseki.analyze(GAME)
    for source in GAME.read_text(), GAME.read_bytes(), whole["board"]:
        assert goseki.analyze(source)["fights"] == whole["fights"] != []


def test_text_is_not_decoded_again():
    assert goseki.score("(;CA[gbk]SZ[5]PB[吴清源])")["players"]["black"] == "吴清源"


def test_options_reach_the_search(seki):
    ours = goseki.score(GAME, dead=["B1"], komi=0.5, rules="chinese", move=44)
    flags = "--dead B1 --komi 0.5 --rules chinese --move 44".split()
    assert ours == seki("score", GAME, *flags)[0]
    assert goseki.solve_matrix([[2, 1], [1, 1]]) == seki("matrix", "solve", "21/11")[0]
    assert goseki.analyze(goseki.matrix_board("2"))["fights"][0]["verdict"] == "complete-seki"


def test_a_record_is_annotated_and_stripped_back():
    annotated = goseki.annotate(GAME, review=True)
    assert b"could have" in annotated
    assert goseki.strip(annotated) == GAME.read_bytes()


def test_a_fight_draws_itself_and_a_result_is_explained_and_pickled():
    result = goseki.analyze(Path("examples/matrix-20-02.sgf"))
    assert result["fights"][1]._repr_svg_().count("Complete seki") == 1
    assert goseki.draw(result).count("Complete seki") == 2
    assert "2 fights" in goseki.explain(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_explorer_plays_against_the_solver():
    explorer = goseki.Explorer(CORNER, to_play="black")
    assert [it["move"] for it in explorer.moves() if it["right"]] == ["B2"]
    explorer.play("A1")
    assert explorer.answer()["outcome"] == "life"
    with pytest.raises(goseki.Error, match="A1 holds a stone") as raised:
        explorer.play("A1")
    assert raised.value.kind == "illegal-move"
    assert [explorer.undo(), explorer.undo()] == [True, False]


def test_bad_input_raises_with_the_place_and_the_cause(tmp_path):
    (path := tmp_path / "bad.sgf").write_text("(;SZ[9]\n;B[pd])")
    with pytest.raises(goseki.Error, match="bad.sgf: line 2") as raised:
        goseki.analyze(path)
    assert (raised.value.kind, raised.value.line) == ("record", 2)
    for given in {"at": "Z99"}, {"rules": "chess"}, {"speed": 3}, {"time": -1}:
        with pytest.raises(goseki.Error) as raised:
            goseki.analyze(GAME, **given)
        assert raised.value.kind == "option"


def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it():
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    begun = threading.Event()
    threading.Thread(target=lambda: begun.wait() and _thread.interrupt_main(), daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        goseki.check(OPEN, time=60, on_progress=lambda nodes: begun.set())


def test_progress_can_end_a_search():
    calls = []
    assert goseki.check(OPEN, time=60, on_progress=lambda it: bool(calls.append(it)))["exhausted"]
    assert len(calls) == 1


def test_the_examples_of_the_manual_print_what_it_says(capsys):
    manual = Path("docs/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", manual, re.S)
    assert len(examples) == 2
    for code, printed in examples:
        exec(code, {})
        assert capsys.readouterr().out == printed
