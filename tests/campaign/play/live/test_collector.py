import asyncio

import pytest

from campaign.play.live import collector
from campaign.play.live.collector import FULL_EVERY_SECONDS, LULL_SECONDS, Collector


@pytest.fixture
def collected(monkeypatch):
    """The generation of each collection."""
    generations = []
    monkeypatch.setattr(collector.gc, "collect", lambda generation=2: generations.append(generation))
    return generations


def test_young_garbage_is_collected_once_all_work_has_ended(collected):
    async def work():
        garbage = Collector()
        with garbage.held_off():
            pass
        with garbage.held_off():
            with garbage.held_off():
                pass
            await asyncio.sleep(2 * LULL_SECONDS)
            assert collected == []
        await asyncio.sleep(2 * LULL_SECONDS)

    asyncio.run(work())
    assert collected == [1]


def test_a_full_collection_waits_until_it_is_due(collected, monkeypatch):
    now = 0
    monkeypatch.setattr(collector, "monotonic", lambda: now)
    garbage, counts = Collector(), []
    for seconds in (FULL_EVERY_SECONDS - 1, 1, FULL_EVERY_SECONDS - 1, 1):
        now += seconds
        garbage.collect_all_if_due()
        counts.append(collected.count(2))
    assert counts == [0, 1, 1, 2]
