"""The server's owner: the one account that opens the Host page."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from campaign.access import View, user_of
from campaign.models import OneTimeLink, User
from rules import NotYours


def has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


@transaction.atomic
def make_owner(user: User) -> None:
    User.objects.filter(is_owner=True).update(is_owner=False)
    User.objects.filter(pk=user.pk).update(is_owner=True)
    OneTimeLink.objects.filter(makes_owner=True).delete()  # Every start without an owner printed such a link.


def owner_required(view: View) -> View:
    """Checks only the account. A request from this computer proves nothing, since a proxy's comes from there."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not user_of(request).is_owner:
            raise NotYours("Only the owner of this server can open that page.")
        return view(request, **kwargs)

    return checked
