from threading import Event

import pytest

from campaign.play.live.lane import Lane


@pytest.fixture
def lane():
    lane = Lane("test")
    yield lane
    lane.close()


def block(lane):
    """Holds the lane's thread until the returned event is set."""
    begun, release = Event(), Event()
    lane.submit(lambda: (begun.set(), release.wait(60)))
    assert begun.wait(60)
    return release


def test_patient_work_yields_and_the_rest_keeps_its_order(lane):
    done, release = [], block(lane)
    patient = lane.submit(lambda: done.append("stat block"), patience=3600)
    lane.submit(lambda: done.append("first table"))
    lane.submit(lambda: done.append("second table"))
    release.set()
    patient.result(60)
    assert done == ["first table", "second table", "stat block"]


def test_work_whose_patience_has_run_out_yields_no_more(lane, monkeypatch):
    done, release = [], block(lane)
    monkeypatch.setattr("campaign.play.live.lane.monotonic", iter([0, 2]).__next__)
    lane.submit(lambda: done.append("stat block"), patience=1)
    later = lane.submit(lambda: done.append("table"))
    release.set()
    later.result(60)
    assert done == ["stat block", "table"]


def test_a_failure_reaches_its_own_caller_alone(lane):
    failing, following = lane.submit(lambda: 1 / 0), lane.submit(lambda: 7)
    assert isinstance(failing.exception(60), ZeroDivisionError)
    assert following.result(60) == 7


def test_cancelled_work_is_not_done(lane):
    done, release = [], block(lane)
    lane.submit(lambda: done.append("cancelled")).cancel()
    kept = lane.submit(lambda: done.append("kept"))
    release.set()
    kept.result(60)
    assert done == ["kept"]
