from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.access import gm_required, member_required
from campaign.journal.forms import TextField
from campaign.journal.models import MAX_TEXT, Recap
from campaign.journal.reading import render_for
from campaign.journal.recaps import save_recap
from campaign.models import Membership
from campaign.play.models import GameSession
from campaign.play.reading import open_scene, table_of, viewer_for
from rules import GM, ONLOOKER, Stale
from turnwright.pages.books.command_forms import CommandForm, Commands, books_page, one_at_a_time
from turnwright.pages.books.ending import EndingForm
from turnwright.pages.books.recap import draft_recap, find_session

SESSIONS_PER_PAGE = 30


@dataclass(frozen=True)
class ShownRecap:
    session: GameSession
    html: SafeString
    published: bool


def shown_recap(member: Membership, session: GameSession) -> ShownRecap:
    recap = Recap.objects.filter(session=session, published=True).first()
    text = recap.text if recap else draft_recap(member.campaign, viewer_for(member), session)
    return ShownRecap(session, render_for(member, text), published=recap is not None)


class RecapForm(CommandForm):
    button = "Publish"
    merges_itself = ("text",)

    text = TextField(
        label="Recap",
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 16}),
        help_text="Markdown and [[links]] work here. Once it is published, players read it word for word.",
    )
    opened = TextField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, member: Membership, session: GameSession, text: str) -> None:
        super().__init__(request, member, "recap")
        self.session, self.initial = session, {"text": text, "opened": text}

    def commands(self) -> Commands:
        return []

    def save_besides(self) -> None:
        publish = "keep" not in self.data
        merged = save_recap(self.member, self.session, **self.cleaned_data, publish=publish)
        if merged.clashed:
            self.data = {"recap-text": merged.text, "recap-opened": self.initial["text"]}
            raise Stale(
                "Another GM changed the same lines meanwhile. Both versions are here: check them and save again."
            )
        messages.success(self.request, "The recap is published." if publish else "Your draft is saved, for GMs only.")

    def next_page(self) -> str:
        return reverse("books:edit_recap" if "keep" in self.data else "books:session", args=self._address)

    @property
    def _address(self) -> list[object]:
        return [self.member.campaign_id, self.session.number]


@member_required
def session_list(request: HttpRequest, member: Membership) -> HttpResponse:
    sessions = GameSession.objects.filter(campaign=member.campaign).counting().annotate(published=F("recap__published"))
    page = Paginator(sessions.reverse(), SESSIONS_PER_PAGE).get_page(request.GET.get("page"))
    return books_page(request, member, "sessions", {"page": page})


@member_required
def session_page(request: HttpRequest, member: Membership, number: int) -> HttpResponse:
    recap = shown_recap(member, find_session(member.campaign, number))
    has_next = number < table_of(member.campaign).document.get("sessions_played", 0)
    return books_page(request, member, "session", {"recap": recap, "has_next": has_next})


@gm_required
def edit_recap(request: HttpRequest, member: Membership, number: int) -> HttpResponse:
    campaign = member.campaign
    session = find_session(campaign, number)
    saved = Recap.objects.filter(session=session).first()
    # The box starts from the players' reading, so that publishing it untouched gives nothing away.
    form = RecapForm(request, member, session, saved.text if saved else draft_recap(campaign, ONLOOKER, session))
    from_the_log = render_for(member, draft_recap(campaign, GM, session))
    context = {"form": form, "session": session, "saved": saved, "from_the_log": from_the_log}
    return books_page(request, member, "edit_recap", context, form)


@gm_required
@one_at_a_time
def end_session(request: HttpRequest, member: Membership) -> HttpResponse:
    if not (number := table_of(member.campaign).document.get("session")):
        messages.info(request, "No session is running, so there is none to end.")
        return redirect("books:home", member.campaign_id)
    form = EndingForm(request, member, open_scene(member.campaign), find_session(member.campaign, number))
    return books_page(request, member, "ending", {"form": form}, form)
