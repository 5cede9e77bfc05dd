"""Saving the GM's recap of a game session."""

from django.db import transaction

from campaign.journal.merging import Merged, merge
from campaign.journal.models import Recap
from campaign.models import Membership
from campaign.play.models import GameSession
from campaign.play.services import note
from campaign.play.writing import lock_table


@transaction.atomic
def save_recap(gm: Membership, session: GameSession, text: str, opened: str, *, publish: bool) -> Merged:
    """Keeps what another GM has saved since `opened`. If both changed the same lines, nothing is saved."""
    lock_table(gm.campaign)
    recap = Recap.objects.filter(session=session).first() or Recap(session=session, text=opened)
    merged = merge(opened, recap.text, text)
    if not merged.clashed:
        if publish and not recap.published:
            note(gm.campaign, gm.user, f"The recap of session {session.number} is published.")
        recap.text, recap.published = merged.text, publish
        recap.save()
    return merged
