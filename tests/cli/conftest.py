import json
import os
import sys
from typing import NamedTuple

import pytest

from bot._cli.main import main
from tests.support.loopback_process import environment


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def replies(self):
        return [json.loads(line) for line in self.out.removesuffix("\n").split("\n")]


@pytest.fixture
def holecard(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in a folder and an environment of its own."""
    for name in list(os.environ):
        if name.startswith(("DISCORD_", "LC_")) or name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
            monkeypatch.delenv(name)
    for name, value in environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        source = tmp_path / "stdin"
        source.write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        with source.open() as opened, monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", opened)
            try:
                code = main(arguments)
            except SystemExit as stop:
                code = stop.code
        return Result(code, *capsys.readouterr())

    return run
