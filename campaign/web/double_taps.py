"""A form that is sent twice is carried out once, and both requests get the same answer.

Django masks the CSRF token afresh for every page, so the same token with the same fields is the same tap. A form needs
nothing more than `{% csrf_token %}`, and a view that redirects when it has written.
"""

import json
import time
from collections.abc import Callable
from datetime import timedelta
from hashlib import file_digest
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.messages.storage.base import BaseStorage, Message
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from campaign.models import Submission
from campaign.web.error_pages import refusal_page
from rules import RulesError, Stale

REMEMBERED_FOR = timedelta(days=1)
SAME_TAP = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=1)
SENT_BEFORE = "That form had been sent already, so nothing was done twice. To do it again, use this page."
UNFINISHED = "That form had been sent already, and its answer was lost. Check whether it was done before you repeat it."


class DoubleTapMiddleware(MiddlewareMixin):
    """Goes last, after the CSRF check. It calls the view itself: a second tap makes the browser drop the first request,
    and Django then runs no more middleware for that one."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if not _is_a_plain_form(request, view):
            return None
        try:
            submission, is_first = _claim(_digest(request))
            if is_first:
                return _carry_out(request, submission, lambda: view(request, *args, **kwargs))
            return _answer_again(request, submission)
        except RulesError as error:
            return refusal_page(request, error)


def _is_a_plain_form(request: HttpRequest, view: Callable[..., HttpResponse]) -> bool:
    """A script sends many requests from one page, and may mean the same one twice."""
    if request.method != "POST" or getattr(view, "csrf_exempt", False) or "HX-Request" in request.headers:
        return False
    return "csrfmiddlewaretoken" in request.POST


def _digest(request: HttpRequest) -> str:
    files = []
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            files.append(file_digest(cast(Any, upload.file), "sha256").hexdigest())
            upload.seek(0)
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("submission", sent, algorithm="sha256").hexdigest()


def _claim(digest: str) -> tuple[Submission, bool]:
    """Waits while another request is carrying out the same form."""
    Submission.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR).delete()
    while True:
        submission, is_first = Submission.objects.get_or_create(digest=digest)
        if is_first or submission.led_to:
            return submission, is_first
        if timezone.now() - submission.at > LONGEST_WAIT:
            raise Stale(UNFINISHED)
        time.sleep(0.05)


def _carry_out(request: HttpRequest, submission: Submission, run_view: Callable[[], HttpResponse]) -> HttpResponse:
    """A form that was refused is forgotten, so that it can be tried again."""
    earlier = len(_unread_messages(request))
    try:
        response = run_view()
    except BaseException:
        submission.delete()
        raise
    told = _unread_messages(request)[earlier:] if isinstance(response, HttpResponseRedirect) else None
    if told is None or any(message.level == messages.ERROR for message in told):
        submission.delete()
        return response
    if request.session.modified and not request.session.is_empty():
        request.session.save()
    submission.led_to, submission.at = response["Location"], timezone.now()
    submission.messages = [[message.level, str(message)] for message in told]
    submission.user_id = request.user.pk
    submission.save()
    return response


def _answer_again(request: HttpRequest, first: Submission) -> HttpResponse:
    if timezone.now() - first.at > SAME_TAP:
        messages.info(request, SENT_BEFORE)
        return HttpResponseRedirect(first.led_to)
    # The browser never saw the first answer's cookies, which held its messages and perhaps a sign-in.
    if first.user and first.user != request.user:
        login(request, first.user, "django.contrib.auth.backends.ModelBackend")
    unread = _unread_messages(request)
    for level, text in first.messages:
        if Message(level, text) not in unread:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(first.led_to)


def _unread_messages(request: HttpRequest) -> list[Message]:
    storage = cast(BaseStorage, messages.get_messages(request))
    unread = list(storage)
    storage.used = False
    return unread
