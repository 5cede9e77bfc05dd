"""Django's own refusals, in our words. Under /api/ they are JSON like every other error there."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from campaign.web.addresses import own_origin
from campaign.web.statuses import status_of
from rules import RulesError, Unknown


def error_page(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    # Without the request, so that the page needs neither the database nor the middleware.
    return HttpResponse(render_to_string("campaign/refused.html", {"message": message}), status=status)


def refusal_page(request: HttpRequest, error: RulesError) -> HttpResponse:
    context = {"message": error.message, "typed": _typed(request)}
    return render(request, "campaign/refused.html", context, status=status_of(error))


def _typed(request: HttpRequest) -> list[str]:
    """The sentences in a form whose page is gone, to be copied. Shorter values are mostly choices and numbers."""
    hidden = ("password", "seen", "opened")
    texts = [str(text) for name, text in request.POST.items() if not any(word in name for word in hidden)]
    return [text for text in texts if " " in text.strip()]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = f"This server answers at {settings.PUBLIC_URL}. If that is wrong, its host must change PUBLIC_URL."
        return error_page(request, 400, "malformed", message)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return error_page(request, 413, "too_large", "That is too much to send at once. Send it in smaller parts.")
    return error_page(request, 400, "malformed", "The server could not read that request. Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "forbidden", "That is not yours to open or change.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address. It may have been deleted."
    if request.method == "POST" and request.resolver_match and not request.path.startswith("/api/"):
        return refusal_page(request, Unknown(message))
    return error_page(request, 404, "not_found", message)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        message = "The database is unreachable or its disk is full. Load this page again in a moment."
        response = error_page(request, 503, "unavailable", message)
        response["Retry-After"] = "2"
        return response
    message = "The server ran into a fault. Reload to see where things stand. Its host will find the cause in the log."
    return error_page(request, 500, "server_error", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "null")
    if origin in ("null", own_origin(request), settings.PUBLIC_URL):
        message = (
            "This page was opened before you last signed in, or the browser blocks cookies. Go back, reload and "
            "try again. If it keeps happening, the host should check that PUBLIC_URL is the address in your browser."
        )
    else:
        message = (
            f"That form came from {origin}, which this server does not know as its own address. "
            "If the server is behind a proxy, its host must set PUBLIC_URL to the address that people use."
        )
    return error_page(request, 403, "forbidden", message)


def locked_out(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
    message = "There were too many wrong passwords for that username. Wait 15 minutes, or ask the host to reset it."
    return error_page(request, 429, "too_often", message)
