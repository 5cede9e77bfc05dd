from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from campaign.web.statuses import status_of
from rules import RulesError


class RulesErrorMiddleware(MiddlewareMixin):
    """Shows a refusal that a page did not deal with itself."""

    # This makes the middleware around it run in the view's thread. Otherwise each would change threads twice.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RulesError):
            return None
        return render(request, "campaign/refused.html", {"message": exception.message}, status=status_of(exception))
