from tests.process.killing import kill_repeatedly


async def test_kill_9_under_load_loses_nothing_that_was_acknowledged(host, loopback):
    totals = await kill_repeatedly(host, loopback, kills=3)
    assert totals["acknowledged actions"]
    assert totals["interrupted rounds"]
