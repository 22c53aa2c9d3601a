from tests.storage import kills


def test_every_acknowledged_change_outlives_a_kill(tmp_path):
    tally = kills.run(36, tmp_path)
    assert tally["kills"] == 36
    assert tally["changes acknowledged"] > 200
    assert tally["merges begun"] > 5
