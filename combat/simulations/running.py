"""Sees one simulation through. A thread of the web server waits for its turn, and then keeps its row up to date."""

import logging
import time
from contextlib import closing
from threading import Thread
from typing import Any

from django.db import connection
from django.utils import timezone

from combat.simulations.models import Simulation, State
from rules import Refusal, RulesError
from rules.simulation.plan import Plan
from rules.simulation.report import findings, telling_logs
from rules.simulation.series import Batch
from rules.simulation.workers import play_in_workers

MOST_MINUTES = 45
SECONDS_BETWEEN_UPDATES = 0.5
IDLE_FOR_EACH_BUSY_SECOND = 40
"""Adding up many runs takes the web server's time, so the figures are renewed less often as they grow."""

logger = logging.getLogger(__name__)


def run_in_background(simulation: Simulation, plan: Plan) -> None:
    Thread(target=_run, args=(simulation, plan), name="simulation", daemon=True).start()


def _run(simulation: Simulation, plan: Plan) -> None:
    row = Simulation.objects.filter(pk=simulation.pk)
    try:
        while simulation.ahead_in_the_queue():
            Simulation.objects.fail_the_silent()
            if not _update(simulation):
                return
            time.sleep(1)
        _play(simulation, plan)
    except RulesError as error:
        row.fail(error.message)
    except Exception:
        logger.exception("A simulation failed.")
        row.fail("Something went wrong on the server. Its log has the details.")
    finally:
        connection.close()


def _play(simulation: Simulation, plan: Plan) -> None:
    began = figures_due = heard_from = time.monotonic()
    with closing(play_in_workers(plan)) as progress:
        for series in progress:
            now, news = time.monotonic(), {}
            if now - began > MOST_MINUTES * 60:
                raise Refusal(f"It was stopped after {MOST_MINUTES} minutes. Ask for fewer fights.")
            if series[0].fights and now >= figures_due:
                news = _figures(series)
                figures_due = now + max(SECONDS_BETWEEN_UPDATES, IDLE_FOR_EACH_BUSY_SECOND * (time.monotonic() - now))
            if news or now - heard_from >= 1:
                heard_from = now
                if not _update(simulation, **news):
                    return
    _update(simulation, state=State.DONE, logs=telling_logs(series[-1]), **_figures(series))


def _figures(series: list[Batch]) -> dict[str, Any]:
    found = findings(series)
    return {"runs_done": len(series[0].fights), "figures": found and found.model_dump(mode="json")}


def _update(simulation: Simulation, **fields: Any) -> bool:
    """False once it has been cancelled or deleted."""
    try:
        return bool(Simulation.objects.running().filter(pk=simulation.pk).update(heard_from=timezone.now(), **fields))
    finally:
        connection.close()  # A queue of threads must not hold PostgreSQL's pool.
