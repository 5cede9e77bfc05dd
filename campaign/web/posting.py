"""What a form sent."""

from django.http import HttpRequest, QueryDict

from campaign.web.typed_fields import read_digits


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def posted_number(request: HttpRequest, name: str) -> int:
    """0 if it is missing or not a number."""
    return read_digits(request.POST.get(name, "")) or 0
