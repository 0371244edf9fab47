import pytest

from bot._cli.screen import say


@pytest.mark.parametrize(
    ("started_as", "on_path", "advised"),
    [
        (".venv/bin/holecard", False, ".venv/bin/holecard"),
        ("/my games/holecard", False, '"/my games/holecard"'),
        ("/usr/local/bin/holecard", True, "holecard"),
        ("bot/__main__.py", False, "holecard"),
    ],
)
def test_advice_names_a_command_that_the_shell_will_find(monkeypatch, capsys, started_as, on_path, advised):
    monkeypatch.setattr("sys.argv", [started_as])
    monkeypatch.setattr("shutil.which", lambda name: started_as if on_path else None)
    say(["Run `holecard setup`."])
    assert capsys.readouterr().out == f"Run `{advised} setup`.\n"
