import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def seki():
    """Runs the command that SEKI names, and gives the objects that it prints."""
    program = os.environ.get("SEKI", ROOT / "target/release/seki")

    def run(*words, text=""):
        done = subprocess.run([program, *words, "--json"], input=text.encode(), capture_output=True)
        assert done.stdout, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
