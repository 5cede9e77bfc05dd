"""Showing an entry, a picture or typed words to the table or to one player, and taking them down.

Every change writes a note in the log, which is how the screens hear of it, and gives the table's revision.
"""

from django.db import transaction
from django.db.models import QuerySet

from campaign.journal.models import Entry, Handout, Picture
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules.errors import Malformed, NotYours, Refusal
from rules.fields import one_line, plain_text
from rules.secrecy import veil

MAX_WORDS_TYPED = 2000
MOST_FOR_ONE_PLAYER = 10


def handouts_of(campaign_id: str) -> QuerySet[Handout]:
    """Newest first, whoever they are for."""
    return Handout.objects.filter(campaign_id=campaign_id).select_related("to").order_by("-created")


def show_entry(gm: Membership, entry: Entry, to: Membership | None) -> int:
    """Shows the title, the text and the first picture, but nothing of the GM-only part."""
    picture = entry.pictures.filter(gm_only=False).first()
    return _show(gm, Handout(to=to, entry=entry, picture=picture, title=entry.title, text=entry.text))


def show_picture(gm: Membership, picture: Picture, to: Membership | None) -> int:
    """Shows the caption too, but not the entry's title, which may be a secret."""
    return _show(gm, Handout(to=to, entry=picture.entry, picture=picture, title=picture.caption))


def show_words(gm: Membership, typed: str, to: Membership | None) -> int:
    if not (text := plain_text(typed).strip()):
        raise Malformed("Type something first.")
    if len(text) > MAX_WORDS_TYPED:
        raise Malformed(f"That is over {MAX_WORDS_TYPED:,} characters. Write it in the journal, and show the entry.")
    return _show(gm, Handout(to=to, text=text))


@transaction.atomic
def _show(gm: Membership, handout: Handout) -> int:
    if not gm.is_gm:
        raise NotYours("Only the GM can show something.")
    table = lock_table(gm.campaign)
    shown = Handout.objects.filter(campaign=gm.campaign, to=handout.to)
    if shown.filter(entry=handout.entry, picture=handout.picture, title=handout.title, text=handout.text).exists():
        return table.revision
    if handout.to is None:
        shown.delete()
    elif shown.count() >= MOST_FOR_ONE_PLAYER:
        raise Refusal(f"{handout.to} has {MOST_FOR_ONE_PLAYER} things on their screen. Take one down first.")
    handout.campaign = gm.campaign
    handout.label = _label(handout)
    handout.save()
    if handout.to:
        return note(gm.campaign, gm.user, f"Shown to {handout.to} alone: {handout.label}", gm_only=True).revision
    is_only_a_picture = handout.entry and not handout.title
    what = veil(handout.label, "a picture") if is_only_a_picture else handout.label
    return note(gm.campaign, gm.user, f"Shown to the table: {what}").revision


def _label(handout: Handout) -> str:
    if handout.entry and not handout.title:
        return f"a picture from “{handout.entry.title}”"
    return f"“{handout.title or one_line(handout.text)}”"


@transaction.atomic
def take_down(member: Membership, handout_id: str) -> int:
    """A player may put away what is for them alone. Anything else answers as if it had gone already."""
    table = lock_table(member.campaign)
    handouts = Handout.objects.filter(campaign=member.campaign, pk=handout_id)
    return withdraw(member, handouts if member.is_gm else handouts.filter(to=member)) or table.revision


@transaction.atomic
def withdraw(member: Membership, handouts: QuerySet[Handout]) -> int | None:
    """Takes handouts down, on request or because their entry or picture is leaving the journal."""
    revision = None
    for handout in handouts.select_related("to"):
        text = f"No longer shown to {handout.to or 'the table'}: {handout}"
        revision = note(member.campaign, member.user, text, gm_only=True).revision
        handout.delete()
    return revision
