"""Who may come in. Someone else's campaign answers like one that does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.core.signing import BadSignature
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from campaign.models import Campaign, Membership, User, display_signer
from rules import NotYours, Unknown

View = Callable[..., HttpResponseBase]


def user_of(request: HttpRequest) -> User:
    """For views that have required a sign-in."""
    return cast(User, request.user)


def membership_of(user: User | AnonymousUser, campaign_id: str) -> Membership:
    try:
        return Membership.objects.select_related("campaign", "user").get(campaign=campaign_id, user=user.pk)
    except Membership.DoesNotExist:
        raise Unknown("There is no such campaign, or you are not in it.") from None


def campaign_on_display(code: str) -> Campaign:
    try:
        return Campaign.objects.get(display_key=display_signer().unsign(code))
    except (BadSignature, Campaign.DoesNotExist):
        raise Unknown("This display link is no longer in use. Ask the GM for the new one.") from None


def member_required(view: View) -> View:
    """The view gets the caller's membership in place of the campaign's id."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, campaign_id: str, **kwargs: Any) -> HttpResponseBase:
        return view(request, membership_of(request.user, campaign_id), **kwargs)

    return checked


def gm_required(view: View) -> View:
    @member_required
    @wraps(view)
    def checked(request: HttpRequest, member: Membership, **kwargs: Any) -> HttpResponseBase:
        if not member.is_gm:
            raise NotYours("Only the GM can open that page.")
        return view(request, member, **kwargs)

    return checked
