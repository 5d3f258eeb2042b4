import pytest

from tests.support.faults.running import run


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("database", "faults"),
    [("sqlite", 6), pytest.param("postgresql", 13, marks=pytest.mark.postgres)],
)
def test_no_fault_loses_or_doubles_an_answered_action(tmp_path, database, faults):
    record = run(tmp_path, database, actions=1200, faults=faults, seed=8, clients=8)

    assert record["failures"] == []
    assert len(record["faults"]) - 1 == faults  # each kind once
    assert record["answers"]["cut off"] and record["audited"]["openings"] and record["audited"]["matches"]
    assert record["audited"]["pending_rewards"] == 0
    if database == "postgresql":
        assert record["answers"].get("busy"), "no client met the database's outage"
