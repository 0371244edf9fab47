from pathlib import Path

import pytest

from bot._cli.settings import read_settings

pytestmark = pytest.mark.usefixtures("holecard")


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b$c",
        b"export DISCORD_TOKEN = 'a.b$c'  # mine\r\n",
        b'DISCORD_TOKEN="Bot a.b$c"\n',
        "DISCORD_TOKEN=“a.b$c”\n".encode("utf-8-sig"),
        "DISCORD_TOKEN=a.b$c\r\n".encode("utf-16"),
        "# 權杖\nDISCORD_TOKEN=a.b$c\n".encode("big5"),
    ],
)
def test_a_token_is_read_however_it_was_saved(saved):
    Path(".env").write_bytes(saved)
    settings = read_settings()
    assert settings.token == "a.b$c"
    assert "a.b$c" not in repr(settings)


def test_the_environment_wins_unless_it_is_blank(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=saved\nHOLECARD_DB=~/saved.db\n")
    monkeypatch.setenv("DISCORD_TOKEN", '"set"')
    monkeypatch.setenv("HOLECARD_DB", "")
    settings = read_settings()
    assert (settings.token, settings.database) == ("set", Path.home() / "saved.db")


def test_the_example_leaves_the_database_in_the_data_folder(monkeypatch, tmp_path):
    Path(".env").write_bytes((Path(__file__).parents[2] / ".env.example").read_bytes())
    monkeypatch.delenv("HOLECARD_DB")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    settings = read_settings()
    assert settings.token == ""
    assert settings.database.is_relative_to(tmp_path)
    assert settings.database.parts[-2:] == ("holecard", "holecard.db")


def test_a_folder_called_env_is_passed_over():
    Path(".env").mkdir()
    assert read_settings().token == ""


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("DISCORD_API_URL", "127.0.0.1:1", "DISCORD_API_URL must be a URL"),
        ("DISCORD_API_URL", "http://me:secret@127.0.0.1:1", "DISCORD_API_URL must be a URL"),
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1:1", "DISCORD_GATEWAY_URL must be a URL"),
        ("DISCORD_GATEWAY_URL", "ws://127.0.0.1:port", "DISCORD_GATEWAY_URL must be a URL"),
        ("HOLECARD_DB", "mysql://me:secret@127.0.0.1/chips", "or a URL such as postgresql://"),
        ("HOLECARD_DB", "postgresql:/me:secret@127.0.0.1/chips", "or a URL such as postgresql://"),
        ("HOLECARD_DB", "postgresql://me:1@secret@127.0.0.1:1/chips", "write @ as %40"),
        ("HOLECARD_DB", "postgresql://me:1/secret@127.0.0.1:1/chips", "/ as %2F"),
        ("HOLECARD_DB", "host=127.0.0.1 password=secret", "or a URL such as postgresql://"),
        ("HOLECARD_DB", "~no-such-user/holecard.db", "Cannot use the database"),
        ("HOLECARD_DB", "hole\0card.db", "Cannot use the database"),
        ("HOLECARD_DB", ".", "Cannot use the database"),
    ],
)
def test_a_bad_setting_gets_one_line(holecard, monkeypatch, name, value, expected):
    monkeypatch.delenv(name)
    Path(".env").write_text(f"{name}={value}\n")
    result = holecard("play")
    [line] = result.err.splitlines()
    assert result.code == 1
    assert expected in line
    assert "secret" not in line


def test_a_token_that_cannot_be_one_is_refused_without_being_shown(holecard):
    Path(".env").write_text("DISCORD_TOKEN=my secret 權杖\n", "utf-8")
    result = holecard("run")
    assert result.code == 1
    assert "does not accept DISCORD_TOKEN" in result.err
    assert "secret" not in result.err


@pytest.mark.parametrize(
    ("total", "ids", "expected"),
    [
        ("", "", (1, (0,))),
        ("3", "", (3, (0, 1, 2))),
        ("8", "4-7", (8, (4, 5, 6, 7))),
        (" 8", "'6, 0 – 2,1'", (8, (0, 1, 2, 6))),
        ("８", "０～１，３", (8, (0, 1, 3))),
    ],
)
def test_shards(monkeypatch, total, ids, expected):
    monkeypatch.setenv("HOLECARD_SHARD_COUNT", total)
    monkeypatch.setenv("HOLECARD_SHARDS", ids)
    assert read_settings().shards == expected


@pytest.mark.parametrize(
    ("total", "ids", "expected"),
    [
        *((total, "0", "HOLECARD_SHARD_COUNT must be") for total in ("", "0", "two", "5000")),
        *(("4", ids, "from 0 to 3") for ids in ("4", "2-4", "3-1", "-1", ",", "all")),
    ],
)
def test_shards_that_cannot_be(holecard, monkeypatch, total, ids, expected):
    monkeypatch.setenv("HOLECARD_SHARD_COUNT", total)
    monkeypatch.setenv("HOLECARD_SHARDS", ids)
    assert expected in holecard("run").err


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("9721", "127.0.0.1:9721"),
        (":9721", "127.0.0.1:9721"),
        ("９７２１", "127.0.0.1:9721"),
        ("http://localhost:9721/", "localhost:9721"),
        ("0.0.0.0:80", "0.0.0.0:80"),
        ("[::1]:9721", "[::1]:9721"),
    ],
)
def test_the_monitor_is_on_loopback_unless_an_address_is_given(monkeypatch, typed, expected):
    monkeypatch.setenv("HOLECARD_MONITOR", typed)
    assert str(read_settings().monitor) == expected
