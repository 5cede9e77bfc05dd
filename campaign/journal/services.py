"""Writing in the journal."""

from django.db import transaction

from campaign.folding import fold
from campaign.journal.drafts import Draft
from campaign.journal.handouts import withdraw
from campaign.journal.markdown import linked_titles, retitle_links
from campaign.journal.models import MAX_TEXT, Audience, Entry, Link
from campaign.models import Membership
from rules.errors import NotYours, Refusal, Stale, Unknown
from rules.sheet import Sheet


class Clash(Stale):
    """Two people changed the same thing. `combined` holds both edits, and `saved` is what is stored."""

    def __init__(self, clashes: list[str], combined: Draft, saved: Draft) -> None:
        super().__init__(f"Someone else saved this entry while you wrote. {' '.join(clashes)} Check it and save again.")
        self.combined = combined
        self.saved = saved


def audiences_for(member: Membership, entry: Entry | None = None) -> list[Audience]:
    if entry and not entry.is_managed_by(member):
        return [Audience(entry.audience)]
    audiences = [Audience.EVERYONE]
    if member.is_gm:
        audiences.append(Audience.GM)
    if entry is None or entry.author_id == member.pk:
        audiences.append(Audience.PRIVATE)
    return audiences


@transaction.atomic
def write_entry(member: Membership, draft: Draft) -> Entry:
    _check(member, draft, None)
    entry = Entry(campaign_id=member.campaign_id, author=member, author_name=str(member), **_writable(member, draft))
    store(entry)
    return entry


@transaction.atomic
def edit_entry(member: Membership, entry: Entry, draft: Draft, opened: Draft) -> Entry:
    """Saves what `draft` changed in `opened`, keeping whatever others have saved since."""
    entry = _locked(member, entry)
    saved = Draft.of(entry, with_gm_part=member.is_gm)
    draft, clashes = draft.combined_with(saved, opened)
    if clashes:
        raise Clash(clashes, draft, saved)
    _check(member, draft, entry)
    if draft.audience == Audience.PRIVATE and not member.is_gm:
        _leave_gm_part_behind(entry)
    if draft.audience != saved.audience and draft.audience != Audience.EVERYONE:
        withdraw(member, entry.handouts.all())
    for name, value in _writable(member, draft).items():
        setattr(entry, name, value)
    store(entry)
    if draft.title != saved.title:
        _follow_new_title(entry, saved)
    return entry


@transaction.atomic
def delete_entry(member: Membership, entry: Entry) -> None:
    entry = _locked(member, entry)
    if not entry.is_managed_by(member):
        raise NotYours("Only its author or the GM can delete an entry.")
    if not member.is_gm:
        _leave_gm_part_behind(entry)
    withdraw(member, entry.handouts.all())
    entry.delete()


def set_stat_block(entry: Entry, sheet: Sheet | None) -> None:
    entry.sheet = sheet.model_dump(mode="json", exclude_defaults=True) if sheet else None
    entry.save(update_fields=["sheet"])


def delete_private_entries(member: Membership) -> None:
    """For when a member is removed: nobody else could ever read them."""
    member.journal_entries.filter(audience=Audience.PRIVATE).delete()


def store(entry: Entry) -> None:
    """Saves an entry along with what search and backlinks read."""
    entry.folded_title, entry.folded_text, entry.folded_gm_text = map(fold, (entry.title, entry.text, entry.gm_text))
    entry.save()
    entry.links.all().delete()
    Link.objects.bulk_create(
        Link(source=entry, folded_title=title, gm_only=gm_only)
        for text, gm_only in [(entry.text, False), (entry.gm_text, True)]
        for title in linked_titles(text)
    )


def _locked(member: Membership, entry: Entry) -> Entry:
    try:
        return Entry.objects.seen_by(member).select_for_update().get(pk=entry.pk)
    except Entry.DoesNotExist:
        raise Unknown("This entry is no longer in the journal.") from None


def _writable(member: Membership, draft: Draft) -> dict[str, str]:
    return draft.model_dump(mode="json", exclude=None if member.is_gm else {"gm_text"})


def _check(member: Membership, draft: Draft, entry: Entry | None) -> None:
    if draft.audience not in audiences_for(member, entry):
        raise NotYours(f"You cannot set this entry to “{draft.audience.label}”.")
    title = fold(draft.title)
    is_new_title = entry is None or title != entry.folded_title
    if is_new_title and Entry.objects.seen_by(member).filter(folded_title=title).exists():
        raise Refusal(
            f"The journal already has “{draft.title}”. Choose another title, so that links can tell them apart."
        )


def _leave_gm_part_behind(entry: Entry) -> None:
    """When a player takes a shared entry away, what the GM added to it becomes an entry of the GM's own."""
    pictures = entry.pictures.filter(gm_only=True)
    if entry.audience == Audience.EVERYONE and (entry.gm_text or entry.sheet or pictures.exists()):
        kept = Entry(campaign_id=entry.campaign_id, title=entry.title, kind=entry.kind, audience=Audience.GM)
        kept.gm_text, kept.sheet = entry.gm_text, entry.sheet
        store(kept)
        pictures.update(entry=kept)
        entry.gm_text, entry.sheet = "", None


def _follow_new_title(entry: Entry, before: Draft) -> None:
    """Rewrites links to a renamed entry, but only in text whose every reader may see that entry."""
    old_title, entries = before.title, Entry.objects.filter(campaign_id=entry.campaign_id)
    namesakes = entries.filter(folded_title=fold(old_title)).exclude(pk=entry.pk).exclude(audience=Audience.PRIVATE)
    # While it was private, other people's links may have meant another entry of that title.
    only_own = entry.audience == Audience.PRIVATE or (before.audience == Audience.PRIVATE and namesakes.exists())
    linking = Link.objects.filter(folded_title=fold(old_title)).values("source")
    for source in entries.filter(pk__in=linking).select_for_update():
        if only_own:
            in_text = in_gm_text = (source.audience, source.author_id) == (Audience.PRIVATE, entry.author_id)
        else:
            in_text, in_gm_text = entry.audience in (Audience.EVERYONE, source.audience), True
        if in_text:
            source.text = retitle_links(source.text, old_title, entry.title)
        if in_gm_text:
            source.gm_text = retitle_links(source.gm_text, old_title, entry.title)
        if max(len(source.text), len(source.gm_text)) <= MAX_TEXT:
            store(source)
