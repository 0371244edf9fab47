import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from locales import LANGUAGES, text


@pytest.mark.parametrize(
    ("language", "soft_17", "bust"),
    [("en", "Dealer hits soft 17", "bust"), ("zh-TW", "莊家", "爆牌"), ("zh-CN", "庄家", "爆牌")],
)
def test_each_report_speaks_the_language(holecard, stack, language, soft_17, bust):
    rules = holecard("rules", "macau", "H17", "--lang", language)
    assert "6D 3:2 H17 DAS ES10 CSM ENHC OBO" in rules.out
    assert soft_17 in rules.out

    replay = holecard(
        "--lang", language, "replay", "T 9 6 T 8 T K", "--seat", "1k", "stand", "--seat", "5 stand"
    )
    for expected in (text(language, "cli.seat", number=2), bust, "+1,000", "+5"):
        assert expected in replay.out

    stack("T T 9 8")
    holecard("play", stdin="/bet 10\n/stand\n")
    audit = holecard("audit", "--lang", language)
    assert audit.out.splitlines()[0] == text(language, "cli.audit_ok")
    for result in (rules, replay, audit):
        assert (result.code, result.err) == (0, "")
        assert "\x1b" not in result.out
        assert language == "en" or "ealer" not in result.out


def test_rules_alone_lists_the_presets(holecard):
    assert "vegas-strip" in holecard("rules").out
    assert "vegas-strip" not in holecard("rules", "8D").out


@pytest.mark.parametrize(
    ("arguments", "code", "expected"),
    [
        (["rules", "wibble"], 1, "“wibble”"),
        (["rules", "8D\udcff\x1b[2J"], 1, "I don't know"),
        (["replay", "T", "T"], 1, "--seat 100 stand"),
        (["replay", "T", "T", "--seat", "100"], 1, "more cards"),
        (["replay", "T T 9 8", "--seat", "-5", "stand"], 1, "more than zero"),
        (["deal"], 2, "holecard --help"),
        (["audit", "--json", "--lang"], 2, "holecard audit --help"),
        (["--lang", "zh-TW", "replay", "--seat"], 2, "請參閱"),
        ([], 1, "DISCORD_TOKEN is not set"),
        (["run"], 1, "DISCORD_TOKEN is not set"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error(holecard, arguments, code, expected):
    result = holecard(*arguments)
    [line] = result.err.splitlines()
    assert (result.code, result.out) == (code, "")
    assert expected in line
    assert line.isprintable()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("command", [[], ["run"], ["play"], ["rules"], ["replay"], ["audit"]])
def test_help_speaks_the_language(holecard, command, language):
    result = holecard(*command, "--help", "--lang", language)
    assert result.code == 0
    assert result.out.startswith(text(language, "cli.help.usage") + " ".join(["holecard", *command]))
    assert text(language, "cli.help.help") in result.out
    assert "options:" not in result.out


def test_the_language_follows_the_system(holecard, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_HK.UTF-8")
    assert "莊家" in holecard("rules").out
    assert "Dealer" in holecard("rules", "--lang", "en").out


def test_an_audit_reports_chips_from_nowhere(holecard, stack):
    stack("T T 9 8")
    holecard("play", stdin="/bet 10\n/stand\n")
    with closing(sqlite3.connect("holecard.db")) as db, db:
        db.execute("UPDATE wallets SET balance = balance + 1")
    result = holecard("audit", "--json")
    [reply] = result.replies
    assert (result.code, reply["ok"], reply["rounds"]) == (1, False, 1)
    assert [problem["code"] for problem in reply["problems"]] == ["balance"]
    result = holecard("audit")
    assert (result.code, result.out.splitlines()[0]) == (1, "The audit found 1 problem.")


def test_a_missing_database_does_not_pass_the_audit(holecard):
    result = holecard("audit", "--json")
    [reply] = result.replies
    assert (result.code, reply["ok"], reply["error"]) == (1, False, "database_missing")
    assert not Path("holecard.db").exists()
