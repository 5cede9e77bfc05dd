from django.db import transaction

from campaign.models import Campaign, Membership, Role, User
from rules import Malformed
from rules.engine.catalogue import systems


@transaction.atomic
def checked_edition(system: str, edition: str) -> str:
    """An empty edition means the game's first."""
    if not (game := systems().get(system)):
        raise Malformed(f"There is no such game. Choose from {', '.join(systems())}.")
    if edition and edition not in game.editions:
        choices = f"Choose from {', '.join(game.editions)}." if game.editions else "Leave the edition out."
        raise Malformed(f"{game.title} has no such edition. {choices}")
    return edition or next(iter(game.editions), "")


def create_campaign(gm: User, name: str, system: str, edition: str = "", *, time_zone: str = "UTC") -> Campaign:
    edition = checked_edition(system, edition)
    campaign = Campaign.objects.create(name=name, system=system, edition=edition, time_zone=time_zone)
    Membership.objects.create(campaign=campaign, user=gm, role=Role.GM, display_name=gm.display_name)
    return campaign
