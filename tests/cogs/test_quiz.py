"""The rules quiz, alone and in company."""

import pytest

from tests.support.quizzing import Quizzing


@pytest.fixture
def quiz(room):
    return Quizzing(room)


async def test_it_opens_with_the_five_tricky_cases(room, quiz):
    await quiz.start(room.alice, questions=5)
    for label in ("Dealer wins", "Push", "Dealer wins", "No", "Push"):
        await room.alice.click(quiz.message, label=label)
        assert "✅ Right" in quiz.text
        await room.alice.click(quiz.message, label=quiz.labels[0])
    assert "Alice got 5 of 5 right." in quiz.text
    assert await quiz.stored() is None
