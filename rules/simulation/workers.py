"""Plays a plan's lanes in processes of their own, at low priority."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from rules.errors import Refusal, RulesError
from rules.simulation.plan import Plan
from rules.simulation.series import LANES, Batch, play_lane

SECONDS_BETWEEN_LOOKS = 1
NICENESS = 10
"""A tenth of a busy core. At 19 it would never finish there."""


def _work(plan: str, lane: int, pipe: Connection) -> None:
    """A worker ends by itself if its parent dies, since the pipe then breaks."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    with suppress(BrokenPipeError):
        try:
            for batches in play_lane(Plan.model_validate_json(plan), lane):
                pipe.send(batches)
            pipe.send(None)
        except RulesError as error:
            pipe.send(error.message)


def play_in_workers(plan: Plan) -> Generator[list[Batch], None, None]:
    """All that has been played so far, at least once a second. Closing it stops the workers."""
    context, text = multiprocessing.get_context("spawn"), plan.model_dump_json(by_alias=True, exclude_defaults=True)
    totals = [Batch() for _ in range(2 if plan.compare else 1)]
    processes, pipes = [], []
    try:
        for lane in range(min(LANES, plan.runs)):
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(text, lane, theirs), daemon=True)
            process.start()
            theirs.close()
            processes.append(process)
            pipes.append(ours)
            if hasattr(os, "setpriority") and process.pid:  # Windows has no such call.
                os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
        while pipes:
            for pipe in cast(list[Connection], wait(pipes, SECONDS_BETWEEN_LOOKS)):
                if (batches := _receive(pipe)) is None:
                    pipes.remove(pipe)
                for total, batch in zip(totals, batches or (), strict=False):
                    total.add(batch)
            yield totals
    finally:
        for process in processes:
            process.kill()
            process.join()


def _receive(pipe: Connection) -> list[Batch] | None:
    try:
        message: list[Batch] | str | None = pipe.recv()
    except EOFError:
        message = "A worker stopped before it had finished. The server’s log says why."
    if isinstance(message, str):
        raise Refusal(message)
    return message
