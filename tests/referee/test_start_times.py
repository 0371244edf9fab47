from datetime import datetime

import pytest

from bot._referee.typed.start_times import read_start
from bot.engine import Refusal

NOW = datetime.fromisoformat("2026-12-25T18:00+08:00").timestamp()


@pytest.mark.parametrize(
    ("start", "ways"),
    [
        (
            "2026-12-25T18:30+08:00",
            ["30m", "in 30 minutes", "In half an hour", "半小時後", "３０分钟后", "in 0:30"],
        ),
        (
            "2026-12-25T20:00+08:00",
            [
                *(
                    "8pm HKT",
                    "8 P.M. hong kong time",
                    "at 20:00 UTC+8",
                    "20:00+08:00",
                    "12:00 GMT",
                    "7am EST",
                ),
                *(
                    "20:00 Asia/Hong_Kong",
                    "8 tonight, Taipei",
                    "今晚8點 香港",
                    "香港時間晚上八點",
                    "北京时间20点",
                ),
                *("2026-12-25T12:00Z", "2026/12/25 20:00 (HK)", "<t:1798200000:f>", "1798200000"),
            ],
        ),
        (
            "2026-12-25T20:30+08:00",
            ["8.30pm hk", "晚上8點半 香港", "２０：３０ 台灣", "18:00 +5:30", "夜晚八點三十分 澳門"],
        ),
        ("2026-12-26T00:00+08:00", ["12am HKT", "今晚12點 香港"]),
        ("2026-12-26T09:00+08:00", ["9:00 HKT", "tomorrow 9am HKT", "明天早上9點 香港", "聽朝早9點 香港"]),
        ("2026-12-26T20:00+08:00", ["tomorrow at 8pm HKT", "明晚8點 香港", "12月26日 20:00 香港"]),
        ("2026-12-25T21:00+08:00", ["Friday 9pm HKT", "this fri, 21:00 HK", "週五晚上9點 香港"]),
        (
            "2026-12-27T20:00+08:00",
            ["Sunday 8pm HKT", "星期日晚上8點 香港", "周日 20:00 北京", "後天晚上8點 香港"],
        ),
        (
            "2027-01-01T09:00+08:00",
            ["Friday 9am HKT", "Jan 1 9am HKT", "1st January 9:00 HKT", "9:00 on Fri, Jan 1st, HKT"],
        ),
        ("2027-01-02T12:00+08:00", ["1月2號中午12點 香港", "2027-01-02 04:00 London"]),
    ],
)
def test_a_time_reads_the_same_however_it_is_typed(start, ways):
    expected = datetime.fromisoformat(start).timestamp()
    assert {typed: read_start(typed, NOW) for typed in ways} == dict.fromkeys(ways, expected)


@pytest.mark.parametrize(
    ("code", "ways"),
    [
        ("start_needs_zone", ["20:30", "8pm", "晚上八點", "2026-12-31 20:00"]),
        ("start_in_the_past", ["today 9am HKT", "2026-01-01 20:00 UTC", "<t:5>"]),
        ("start_unreadable", ["next Friday 8pm HKT", "下星期五晚上8點 香港", "Monday Jan 1 9am HKT"]),
        ("start_too_far", ["in 31 days", "forever", "9999-12-31 23:00 UTC-12"]),
        (
            "start_unreadable",
            ["", "30", "25:00 HKT", "8pm Mars", "2027-02-30 20:00 UTC", "8pm UTC+99", "x" * 9999],
        ),
    ],
)
def test_what_cannot_be_a_start_time_says_why(code, ways):
    for typed in ways:
        with pytest.raises(Refusal) as refusal:
            read_start(typed, NOW)
        assert (typed, refusal.value.code) == (typed, code)
