"""A player on a new phone asks for their place back. The place moves to them; the old account stays shut."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Campaign, Membership, Readmission, User
from campaign.play.services import note
from campaign.play.writing import lock_table
from campaign.web.statuses import TooOften
from rules import NotYours, Refusal, Stale
from turnwright.pages.members import invitations
from turnwright.pages.members.services import find_member

LIFETIME = timedelta(minutes=30)
MAX_WAITING = 20


class HasPassword(Refusal):
    """Moving the place would take the campaign away from an account that can still sign in."""


def waiting_in(campaign: Campaign) -> QuerySet[Readmission]:
    return Readmission.objects.live().filter(member__campaign=campaign).select_related("member").order_by("pk")


@transaction.atomic
def ask(campaign: Campaign, member_id: str, user: User | None) -> Readmission:
    lock_table(campaign)
    member = find_member(campaign, member_id)
    if member.is_gm:
        raise NotYours("A GM signs in with a password. The host can reset it.")
    if member.user.has_usable_password():
        raise HasPassword(f"{member} has a password, so sign in with it. If it is forgotten, the host can reset it.")
    if campaign.members.filter(user=user).exists():
        raise Refusal("You are already in this campaign.")
    waiting_in(campaign).filter(user=user).delete()
    if waiting_in(campaign).count() >= MAX_WAITING:
        raise TooOften("Too many people are waiting. Ask the GM to answer them first.")
    note(campaign, None, f"Someone asks to come back as {member}. Answer under Invite players.", gm_only=True)
    return Readmission.objects.create(
        member=member,
        user=user or User.objects.create_guest(member.display_name),
        number=secrets.randbelow(900) + 100,
        expires=timezone.now() + LIFETIME,
    )


@transaction.atomic
def answer(gm: Membership, asking_id: int, *, let_in: bool) -> str:
    lock_table(gm.campaign)
    if not (asking := waiting_in(gm.campaign).filter(pk=asking_id).first()):
        raise Stale("That request has been answered or has lapsed. They can scan the code and ask again.")
    member = asking.member
    if not let_in:
        asking.delete()
        return f"You turned down the request to come back as {member}."
    if gm.campaign.members.filter(user=asking.user).exists():
        raise Stale("That person has since joined under another name. Hand them their character under Members.")
    if member.user.has_usable_password():
        raise Stale(f"{member} has set a password since. If that was not them, remove {member} and invite them again.")
    member.user = asking.user
    member.save(update_fields=["user"])
    member.readmissions.all().delete()
    invitations.withdraw_all(gm.campaign)  # The lost phone still has the link.
    text = f"{member} is back, on a new device."
    note(gm.campaign, gm.user, text)
    return f"{text} The invitation is a new one, so the old device cannot use its link."
