"""Changes to who is at the table. Each is logged, which also makes open screens check their access again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.characters.adopting import inherit_collections
from campaign.characters.collecting import owner_of
from campaign.characters.roster import find_character
from campaign.folding import fold
from campaign.journal.services import delete_private_entries
from campaign.models import Campaign, Membership, Role
from campaign.play.services import note
from campaign.play.writing import lock_table
from combat.encounters.models import Group
from rules import Malformed, NotYours, Refusal, Unknown
from turnwright.pages.members import invitations

MAX_NAME = 60


def find_member(campaign: Campaign, member_id: int | str) -> Membership:
    members = {str(member.pk): member for member in campaign.members.all()}
    if str(member_id) not in members:
        raise Unknown("That person is no longer in this campaign.")
    return members[str(member_id)]


@transaction.atomic
def rename(by: Membership, member_id: int, name: str) -> None:
    member, name = _self_or_as_gm(by, member_id), " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME or "\0" in name:
        raise Malformed(f"A name has 1 to {MAX_NAME} characters.")
    if any(fold(other.display_name) == fold(name) for other in by.campaign.members.exclude(pk=member.pk)):
        raise Refusal(f"Someone here is already called {name}.")
    if name != member.display_name:
        note(by.campaign, by.user, f"{member} is now called {name}.")
        member.display_name = name
        member.save(update_fields=["display_name"])


@transaction.atomic
def set_role(gm: Membership, member_id: int, role: str) -> None:
    member = _self_or_as_gm(gm, member_id)
    if role not in Role.values:
        raise Malformed("A member is a GM or a player.")
    if role == member.role:
        return
    _keep_a_gm(without=member)
    member.role = role
    with _handing_on_the_collections(gm.campaign):
        member.save(update_fields=["role"])
    member.readmissions.all().delete()
    note(gm.campaign, gm.user, f"{member} is now {'a GM' if member.is_gm else 'a player'}.")


@transaction.atomic
def remove(by: Membership, member_id: int) -> None:
    """Their characters stay, for the GM to run."""
    member = _self_or_as_gm(by, member_id)
    _keep_a_gm(without=member)
    if member == by:
        note(by.campaign, by.user, f"{member} leaves the campaign.")
    else:
        note(by.campaign, by.user, f"{member} is removed from the campaign.")
        invitations.withdraw_all(by.campaign)  # Whoever is removed still has the invitation link.
    delete_private_entries(member)
    with _handing_on_the_collections(by.campaign):
        member.delete()


@transaction.atomic
def hand_over(gm: Membership, creature_id: str, member_id: str) -> str:
    """Gives a character to a member, or with no member to the GM. Returns what happened."""
    lock_table(gm.campaign)
    character = find_character(gm.campaign, creature_id)
    player = find_member(gm.campaign, member_id) if member_id else None
    text = f"{player} now plays {character}." if player else f"The GM now runs {character}."
    if player != character.player:
        character.player = player
        character.save(update_fields=["player"])
        gm.campaign.invitations.filter(creature_id=creature_id).delete()
        note(gm.campaign, gm.user, text)
    return text


def _self_or_as_gm(by: Membership, member_id: int) -> Membership:
    lock_table(by.campaign)
    member = find_member(by.campaign, member_id)
    if not by.is_gm and member != by:
        raise NotYours("Only the GM can change another member.")
    return member


@contextmanager
def _handing_on_the_collections(campaign: Campaign) -> Iterator[None]:
    """The bestiary and the library are the first GM's. Whoever comes to be first gets a copy."""
    former = owner_of(campaign)
    yield
    if owner_of(campaign) != former:
        copies = inherit_collections(campaign, former)
        groups = list(Group.objects.filter(encounter__campaign=campaign))
        for group in groups:
            group.entry_id = copies.get(group.entry_id, group.entry_id)
        Group.objects.bulk_update(groups, ["entry"])


def _keep_a_gm(without: Membership) -> None:
    if not without.campaign.members.filter(role=Role.GM).exclude(pk=without.pk).exists():
        raise Refusal("A campaign needs a GM. Make someone else a GM first.")
