"""Changes beside the table that screens must follow at once: who plays whom, and who may watch."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from campaign.characters.models import Character
from campaign.models import Campaign, Membership, User
from campaign.play.live.relay import publish, recheck_access


@receiver([post_save, post_delete], sender=Campaign)
def campaign_changed(instance: Campaign, **_: Any) -> None:
    publish(instance.pk)


@receiver(post_save, sender=Character)
@receiver([post_save, post_delete], sender=Membership)
def seat_changed(instance: Character | Membership, **_: Any) -> None:
    publish(instance.campaign_id)


@receiver(post_delete, sender=Session)
def grant_ended(**_: Any) -> None:
    recheck_access()


@receiver(post_save, sender=User)
def account_changed(created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and update_fields != {"last_login"}:
        recheck_access()
