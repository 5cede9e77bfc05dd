"""Finding and copying portraits. `campaign.portraits` stores them, and says who may see which."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet

from campaign.characters.collecting import collection_of
from campaign.characters.models import BestiaryEntry, Character, Portrait
from campaign.models import Campaign

Subject = Character | BestiaryEntry


def portraits_in(campaign: Campaign) -> QuerySet[Portrait]:
    """The portraits of the campaign's characters, and of the bestiary that it uses."""
    entries = collection_of(BestiaryEntry, campaign).values("pk")
    return Portrait.objects.filter(Q(character__campaign=campaign) | Q(entry__in=entries))


def link_to(subject: Subject) -> dict[str, Subject]:
    return {"character" if isinstance(subject, Character) else "entry": subject}


def portrait_id_of(subject: Subject) -> str:
    """Empty if it has none."""
    return Portrait.objects.filter(**link_to(subject)).values_list("pk", flat=True).first() or ""


def copy_portraits(copies: Mapping[int, int]) -> None:
    """`copies` has a bestiary entry's id by that of its original. One that has a portrait keeps it."""
    for original in Portrait.objects.filter(entry__in=copies).iterator():
        Portrait.objects.get_or_create({"webp": original.webp}, entry_id=copies[original.entry_id or 0])
