"""Pages by cursor, so that a page costs the same at any depth and new rows never shift it."""

from typing import Annotated, TypeVar

from django.db.models import Model as Row
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter
from pydantic import ConfigDict, Field
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from campaign.play.bodies import storable
from rules.errors import validate
from rules.fields import Model

R = TypeVar("R", bound=Row)

PAGING = [
    OpenApiParameter("cursor", str, description="As given in the previous page’s `next`."),
    OpenApiParameter("limit", int, description="From 1 to 500. The default is 200."),
]


class Page(Model):
    model_config = ConfigDict(extra="ignore")

    cursor: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    limit: Annotated[int, Field(ge=1, le=500)] = 200


def page_of(request: Request, rows: QuerySet[R], order: str) -> tuple[list[R], str | None]:
    """The rows asked for, and the address of the next page. `order` is a unique column, as in `order_by`."""
    page, column = validate(Page, storable(request.query_params.dict())), order.removeprefix("-")
    if page.cursor is not None:
        rows = rows.filter(**{f"{column}__{'gt' if order == column else 'lt'}": page.cursor})
    found = list(rows.order_by(order)[: page.limit + 1])
    if len(found) <= page.limit:
        return found, None
    return found[:-1], replace_query_param(request.build_absolute_uri(), "cursor", getattr(found[-2], column))
