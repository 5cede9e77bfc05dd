"""Reading the journal. Everything here starts from what one member may see."""

from urllib.parse import urlencode

from django.db.models import Case, Q, QuerySet, When
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.folding import fold
from campaign.journal.markdown import linked_titles, render
from campaign.journal.models import Entry, Kind, Link, Picture
from campaign.models import Membership

MAX_SEARCH_WORDS = 20


def render_for(member: Membership, text: str) -> SafeString:
    """Markdown as HTML, in one query at most. A link to a hidden entry looks just like a link to a missing one."""
    targets = Entry.objects.seen_by(member).filter(folded_title__in=linked_titles(text))
    # Of two entries with one title, the older wins.
    ids = dict(targets.order_by("-created").values_list("folded_title", "pk"))

    def linker(title: str, words: str) -> SafeString:
        if entry_id := ids.get(fold(title)):
            return format_html(
                '<a href="{}">{}</a>', reverse("journal:entry", args=[member.campaign_id, entry_id]), words
            )
        address = f"{reverse('journal:new', args=[member.campaign_id])}?{urlencode({'title': title})}"
        return format_html('<a class="unwritten" href="{}" title="Write this entry">{}</a>', address, words)

    return render(text, linker)


def backlinks(member: Membership, entry: Entry) -> QuerySet[Entry]:
    links = Link.objects.filter(folded_title=entry.folded_title)
    if not member.is_gm:
        links = links.filter(gm_only=False)
    sources = Entry.objects.seen_by(member).filter(pk__in=links.values("source")).exclude(pk=entry.pk)
    return sources.only("campaign_id", "title", "kind").order_by("folded_title")


def search(member: Membership, words: str = "", kind: str = "") -> QuerySet[Entry]:
    """Entries with every word: matching titles first, then session notes from the newest, then the rest by title."""
    entries = Entry.objects.seen_by(member).defer("gm_text", "sheet", "folded_text", "folded_gm_text")
    if kind:
        entries = entries.filter(kind=kind)
    for word in fold(words).split()[:MAX_SEARCH_WORDS]:
        found = Q(folded_title__contains=word) | Q(folded_text__contains=word)
        entries = entries.filter(found | Q(folded_gm_text__contains=word) if member.is_gm else found)
    in_title = Case(When(folded_title__contains=fold(words), then=0), default=1)
    written = Case(When(kind=Kind.NOTE, then="created"))
    return entries.order_by(in_title, written.desc(nulls_last=True), "folded_title", "pk")


def pictures_seen_by(member: Membership) -> QuerySet[Picture]:
    pictures = Picture.objects.filter(entry__in=Entry.objects.seen_by(member))
    return pictures if member.is_gm else pictures.filter(gm_only=False)
