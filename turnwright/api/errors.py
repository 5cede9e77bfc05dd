"""Every failure is answered as `{code, message}`."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from campaign.web.statuses import status_of
from rules import RulesError

logger = logging.getLogger(__name__)

NO_TOKEN = "Send a valid API token, as “Authorization: Bearer TOKEN”."
UNAVAILABLE = "The database is unreachable or its disk is full. Send that again, with the same key, in a moment."


def answer_failure(error: Exception, context: dict[str, Any]) -> Response:
    match error:
        case RulesError():
            return _failure(status_of(error), error.code, error.message)
        case exceptions.NotAuthenticated():
            return _failure(401, "unauthorized", NO_TOKEN, {"WWW-Authenticate": "Bearer"})
        case RequestDataTooBig():
            return _failure(413, "too_large", str(error))
        case exceptions.APIException():
            return _failure(error.status_code, error.default_code, str(error.detail))
        case OperationalError() | InterfaceError():
            logger.error("The database failed: %s", error)
            return _failure(503, "unavailable", UNAVAILABLE, {"Retry-After": "2"})
    logger.error("An API request failed.", exc_info=error)
    return _failure(500, "server_error", "Something went wrong on the server. Its log has the details.")


def _failure(status: int, code: str, message: str, headers: dict[str, str] | None = None) -> Response:
    return Response({"code": code, "message": message}, status, headers=headers)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    hint = "" if request.path.endswith("/") else " Every route ends with a slash."
    return JsonResponse({"code": "not_found", "message": f"There is no such route.{hint}"}, status=404)
