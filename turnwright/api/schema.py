"""The OpenAPI document, and the page that shows it. Neither holds any campaign's data, so anyone may read them."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import patched_settings

SETTINGS = {
    "TITLE": "Turnwright",
    "VERSION": "1",
    "DESCRIPTION": "Make a token on your account page, or with `turnwright token NAME`.",
    "OAS_VERSION": "3.1.0",  # The first version whose schemas are JSON Schema, as pydantic's are.
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": [],
}


@cache
def openapi() -> dict[str, Any]:
    with patched_settings(SETTINGS):
        document: dict[str, Any] = SchemaGenerator().get_schema(public=True)
    return document


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(openapi())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
