def test_a_quiz_is_played_by_number_and_goes_on_in_a_later_process(holecard):
    first = holecard("play", stdin="/quiz 2\n2\n1\n").out
    assert "Ruling: Dealer wins" in first
    assert "Question 2 of 2" in first
    later = holecard("play", stdin="/quiz\n1\n1\n").out
    assert "You chose “You win”" in later
    assert "got 1 of 2 right" in later
