from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import member_required
from campaign.journal import reading, services
from campaign.journal.drafts import Draft
from campaign.journal.forms import EntryForm, PictureForm
from campaign.journal.markdown import excerpt
from campaign.journal.models import Audience, Entry, Kind
from campaign.journal.pictures import may_remove
from campaign.models import Membership
from rules.errors import RulesError
from rules.fields import one_line

PAGE_SIZE = 60


def entry_for(member: Membership, entry_id: str) -> Entry:
    return get_object_or_404(Entry.objects.seen_by(member).select_related("author"), pk=entry_id)


def _chosen_kind(request: HttpRequest) -> str:
    return kind if (kind := request.GET.get("kind", "")) in Kind.values else ""


@member_required
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    words, kind = one_line(request.GET.get("q", "")), _chosen_kind(request)
    page = Paginator(reading.search(member, words, kind), PAGE_SIZE).get_page(request.GET.get("page"))
    entries = [(entry, excerpt(entry.text, words)) for entry in page]
    context = {"member": member, "page": page, "entries": entries, "words": words, "kind": kind, "kinds": Kind.choices}
    return render(request, "journal/index.html", context)


@member_required
def read(request: HttpRequest, member: Membership, entry_id: str) -> HttpResponse:
    return entry_page(request, member, entry_for(member, entry_id), PictureForm(member))


def entry_page(request: HttpRequest, member: Membership, entry: Entry, picture_form: PictureForm) -> HttpResponse:
    pictures = [
        (picture, may_remove(member, picture)) for picture in reading.pictures_seen_by(member).filter(entry=entry)
    ]
    context = {
        "member": member,
        "entry": entry,
        "text": reading.render_for(member, entry.text),
        "pictures": [(picture, removable) for picture, removable in pictures if not picture.gm_only],
        "backlinks": reading.backlinks(member, entry),
        "picture_form": picture_form,
        "manages": entry.is_managed_by(member),
    }
    if member.is_gm:
        context["gm_text"] = reading.render_for(member, entry.gm_text)
        context["gm_pictures"] = [(picture, removable) for picture, removable in pictures if picture.gm_only]
    return render(request, "journal/entry.html", context, status=400 if picture_form.errors else 200)


@member_required
def new(request: HttpRequest, member: Membership) -> HttpResponse:
    # A GM's entry starts hidden: showing it later costs one tap, but a secret cannot be taken back.
    audience = Audience.GM if member.is_gm else Audience.EVERYONE
    initial = {"title": request.GET.get("title", ""), "kind": _chosen_kind(request), "audience": audience}
    form = EntryForm(member, None, request.POST or None, initial=initial)
    if form.is_valid():
        try:
            return redirect(services.write_entry(member, form.draft))
        except RulesError as refusal:
            form.add_error(None, refusal.message)
    return _form_page(request, member, form)


@member_required
def edit(request: HttpRequest, member: Membership, entry_id: str) -> HttpResponse:
    if request.method != "POST":
        entry = entry_for(member, entry_id)
        saved = Draft.of(entry, with_gm_part=member.is_gm)
        return _form_page(request, member, EntryForm.showing(member, entry, saved, saved), entry)
    if not Entry.objects.seen_by(member).filter(pk=entry_id).exists():
        warning = "This entry left the journal while you wrote. Save to keep your text as a new entry."
        return _form_page(request, member, EntryForm(member, None, initial=request.POST.dict()), warning=warning)
    entry = entry_for(member, entry_id)
    form = EntryForm(member, entry, request.POST)
    if form.is_valid():
        try:
            return redirect(services.edit_entry(member, entry, form.draft, form.cleaned_data["opened"]))
        except services.Clash as clash:
            form = EntryForm.showing(member, entry, clash.combined, clash.saved)
            return _form_page(request, member, form, entry, warning=clash.message)
        except RulesError as refusal:
            form.add_error(None, refusal.message)
    return _form_page(request, member, form, entry)


def _form_page(
    request: HttpRequest, member: Membership, form: EntryForm, entry: Entry | None = None, warning: str = ""
) -> HttpResponse:
    context = {"member": member, "form": form, "entry": entry, "warning": warning}
    return render(request, "journal/edit.html", context, status=409 if warning else 400 if form.errors else 200)


@require_POST
@member_required
def delete(request: HttpRequest, member: Membership, entry_id: str) -> HttpResponse:
    entry = entry_for(member, entry_id)
    try:
        services.delete_entry(member, entry)
    except RulesError as refusal:
        messages.error(request, refusal.message)
        return redirect(entry)
    messages.success(request, f"“{entry.title}” is deleted.")
    return redirect("journal:list", member.campaign_id)
