"""Choices that belong to one device, such as whether a typed roll is the die or the total."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

CHOICES = {"roll-is": ("die", "total"), "keys-off": ("", "yes")}


@login_required
@require_POST
def prefer(request: HttpRequest) -> HttpResponse:
    chosen = {name: request.POST[name] for name, values in CHOICES.items() if request.POST.get(name) in values}
    request.session["preferences"] = request.session.get("preferences", {}) | chosen
    return HttpResponse(status=204)
