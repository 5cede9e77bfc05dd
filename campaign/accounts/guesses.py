"""Slows down the guessing of links, without locking out a table that shares the guesser's address."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from campaign.accounts.tokens import digest
from campaign.models import WrongGuess
from campaign.web.statuses import TooOften
from rules import Unknown

MAX_GUESSES = 10
WINDOW = timedelta(minutes=15)
MESSAGE = "Too many wrong links were tried from your network. Ask for the right one, or wait 15 minutes."


@contextmanager
def rationed(request: HttpRequest, code: str) -> Iterator[None]:
    """Counts an `Unknown` raised inside as a wrong guess. Use it outside any transaction, so that the count stays.

    A code's first characters act as its account name: guesses that share them shut that code alone.
    """
    address, prefix = request.META.get("REMOTE_ADDR", ""), digest(code[:2])
    since = timezone.now() - WINDOW
    recent = WrongGuess.objects.filter(address=address, at__gt=since)
    if recent.filter(prefix=prefix).count() >= MAX_GUESSES:
        raise TooOften(MESSAGE)
    try:
        yield
    except Unknown:
        WrongGuess.objects.filter(at__lte=since).delete()
        WrongGuess.objects.create(address=address, prefix=prefix)
        if recent.count() > MAX_GUESSES:
            raise TooOften(MESSAGE) from None
        raise
