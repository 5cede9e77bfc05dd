from django.db import transaction

from campaign.models import Campaign, Membership, Role, User


@transaction.atomic
def create_campaign(gm: User, name: str, system: str, edition: str = "") -> Campaign:
    campaign = Campaign.objects.create(name=name, system=system, edition=edition)
    Membership.objects.create(campaign=campaign, user=gm, role=Role.GM, display_name=gm.first_name or gm.username)
    return campaign
