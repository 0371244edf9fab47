import pytest

from bot._casino.tournament import event
from tests.support.night import Night


class InOrder:
    def sample(self, players, count):
        return list(players)


@pytest.fixture
def night(room, monkeypatch):
    """Seats go in the order of signing up."""
    monkeypatch.setattr(event, "_chance", InOrder())
    return Night(room)
