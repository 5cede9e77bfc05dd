"""Ways into a campaign: the table's QR code, and a one-time code for one character. Callers log what happens."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.accounts.tokens import digest
from campaign.characters.models import Character
from campaign.characters.roster import find_character
from campaign.models import Campaign, Invitation, Membership, User, random_key
from campaign.play.writing import lock_table
from rules import Refusal, Stale, Unknown

LIFETIME = timedelta(days=30)
MAX_MEMBERS = 50


@dataclass(frozen=True)
class Welcome:
    member: Membership
    character: Character | None

    @property
    def announcement(self) -> str:
        return f"{self.member} now plays {self.character}." if self.character else f"{self.member} joins the campaign."


def invite_to_character(campaign: Campaign, character: Character) -> str:
    code = random_key()
    Invitation.objects.create(
        campaign=campaign, creature_id=character.creature_id, digest=digest(code), expires=timezone.now() + LIFETIME
    )
    return code


@transaction.atomic
def table_code(campaign: Campaign) -> str:
    """The same code for as long as the GM keeps showing it. It takes the server's secret key to work it out again."""
    lock_table(campaign)
    expires = timezone.now() + LIFETIME
    for invitation in campaign.invitations.live().filter(creature_id=""):
        if digest(code := _code_from(invitation.seed)) == invitation.digest:
            campaign.invitations.filter(pk=invitation.pk).update(expires=expires)
            return code
    seed = random_key()
    Invitation.objects.create(campaign=campaign, seed=seed, digest=digest(_code_from(seed)), expires=expires)
    return _code_from(seed)


def _code_from(seed: str) -> str:
    return salted_hmac("invitation", seed, algorithm="sha256").hexdigest()[:32]


def withdraw_all(campaign: Campaign) -> None:
    campaign.invitations.all().delete()


def find(code: str) -> Invitation:
    if not (invitation := Invitation.objects.live().select_related("campaign").filter(digest=digest(code)).first()):
        raise Unknown("This invitation has been used, withdrawn or has expired. Ask the GM for a new one.")
    return invitation


@transaction.atomic
def accept(code: str, user: User, *, name: str = "", creature_id: str = "") -> Welcome:
    """With the table's code, `creature_id` picks a character that nobody plays."""
    lock_table(find(code).campaign)
    invitation = find(code)  # Someone may have spent it while we waited for the lock.
    member = _member(invitation.campaign, user, name)
    if not (invitation.creature_id or creature_id):
        return Welcome(member, None)
    character = find_character(invitation.campaign, invitation.creature_id or creature_id)
    if invitation.creature_id:
        invitation.delete()
    elif character.player not in (None, member):
        raise Stale(f"{character.player} has just taken {character}. Pick another character.")
    character.player = member
    character.save(update_fields=["player"])
    return Welcome(member, character)


def _member(campaign: Campaign, user: User, name: str) -> Membership:
    if member := campaign.members.filter(user=user).first():
        return member
    if campaign.members.count() >= MAX_MEMBERS:
        raise Refusal(f"A campaign holds at most {MAX_MEMBERS} people. The GM can remove someone under Members.")
    return campaign.members.create(user=user, display_name=name or user.display_name)
