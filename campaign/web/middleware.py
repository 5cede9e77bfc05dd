from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaign.web.error_pages import refusal_page
from rules import RulesError


class RulesErrorMiddleware(MiddlewareMixin):
    """Shows a refusal that a page did not deal with itself."""

    # This makes the middleware around it run in the view's thread. Otherwise each would change threads twice.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refusal_page(request, exception) if isinstance(exception, RulesError) else None
