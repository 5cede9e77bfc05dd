"""A sign-in lasts a year from its last use."""

from time import time

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaign.models import User

DAY = 24 * 60 * 60


class RenewSessionMiddleware(MiddlewareMixin):
    """Once a day, where SESSION_SAVE_EVERY_REQUEST would add a write to every tap."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.accessed and SESSION_KEY in session and time() - session.get("renewed", 0) > DAY:
            renew(request)
        if session.is_empty() and not session.modified:
            # Django would delete a cookie that it does not know, but a restored backup may know it again.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def renew(request: HttpRequest, **signal: object) -> None:
    request.session["renewed"] = int(time())


def sign_out_everywhere(user: User, keep: str | None = None) -> None:
    """A new password already voids the other sessions, but their streams only stop when the rows go."""
    for session in Session.objects.exclude(pk=keep).iterator():
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
