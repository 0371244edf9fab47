import pytest
from simcord import _dpy_internals

from bot._casino.timers import Timers
from bot._casino.tournament import event
from tests.support.night import Night


class InOrder:
    def sample(self, players, count):
        return list(players)


@pytest.fixture
def seats_in_order(monkeypatch):
    """Seats go in the order of signing up."""
    monkeypatch.setattr(event, "_chance", InOrder())


@pytest.fixture
def virtual_alarms(monkeypatch):
    """Only `room.wait` rings an alarm. On a busy machine a short one would ring by itself."""
    original = _dpy_internals.is_intentional_wait_wakeup

    def is_virtual(bot, callback, *more):
        return isinstance(getattr(callback, "__self__", None), Timers) or original(bot, callback, *more)

    monkeypatch.setattr(_dpy_internals, "is_intentional_wait_wakeup", is_virtual)


@pytest.fixture
def night(room, seats_in_order, virtual_alarms):
    return Night(room)
