"""Carries word of a change to every server process: by NOTIFY on PostgreSQL, and directly on SQLite, which has one."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event, Thread

from django.conf import settings
from django.db import connection, transaction

CHANNEL = "turnwright"
RETRY_SECONDS = 0.5

CHANGED, ACCESS, PRESENT, MISSED = "changed", "access", "present", "missed"

logger = logging.getLogger(__name__)
_hearers: list[Callable[[str], None]] = []


def publish(campaign_id: str) -> None:
    """Tells the campaign's open screens to read again, once the present transaction commits."""
    send([f"{CHANGED} {campaign_id}"])


def recheck_access() -> None:
    """Closes the streams of anyone who has lost access, once the present transaction commits."""
    send([ACCESS])


def spans_processes() -> bool:
    """Asking `connection` would make one, and on the event loop it would last as long as the stream that asked."""
    return "postgresql" in str(settings.DATABASES["default"]["ENGINE"])


def send(messages: Sequence[str]) -> None:
    if spans_processes():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, message) FROM unnest(%s::text[]) message", [CHANNEL, list(messages)])
        return
    for hear in _hearers:
        for message in messages:
            transaction.on_commit(partial(hear, message))


def listen(hear: Callable[[str], None]) -> Callable[[], None]:
    """`hear` is called from other threads. Gives the function that stops listening."""
    if not spans_processes():
        _hearers.append(hear)
        return partial(_hearers.remove, hear)
    stopped = Event()
    Thread(target=_listen_to_postgresql, args=(hear, stopped), name="relay", daemon=True).start()
    return stopped.set


def _listen_to_postgresql(hear: Callable[[str], None], stopped: Event) -> None:
    import psycopg  # Imported here: a server on SQLite may have no driver.

    # Its own connection: LISTEN would hold one of the pool's for ever.
    parameters = {"keepalives_idle": 30, "connect_timeout": 5, **connection.get_connection_params()}
    was_listening = True
    while not stopped.is_set():
        try:
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                was_listening = True
                hear(MISSED)
                while not stopped.is_set():
                    for notification in listener.notifies(timeout=1):
                        hear(notification.payload)
        except psycopg.Error as error:
            if was_listening:
                logger.warning("Live updates are waiting for the database: %s", error)
            was_listening = False
            stopped.wait(RETRY_SECONDS)
