"""The page on which a portrait is uploaded or removed."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.characters.models import BestiaryEntry, Portrait
from campaign.characters.portraits import Subject, link_to, portrait_id_of
from campaign.journal import pictures
from campaign.journal.forms import PictureInput
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from campaign.portraits.showing import address_of
from campaign.web.old_pages import GuardedForm
from campaign.web.posting import posted
from rules import RulesError

LONGEST_SIDE = 900


class PortraitForm(GuardedForm):
    picture = forms.FileField(
        widget=PictureInput,
        help_text=f"JPEG, PNG, WebP or GIF, up to {pictures.MAX_UPLOAD // pictures.MEGABYTE} MB.",
    )

    def __init__(self, request: HttpRequest, subject: Subject) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.portrait_id, self.removes = portrait_id_of(subject), "remove" in request.POST
        self.fields["picture"].required = not self.removes

    def rests_on(self) -> object:
        return self.portrait_id

    def webp(self) -> bytes | None:
        if self.removes:
            return None
        data = self.cleaned_data["picture"].read(pictures.MAX_UPLOAD + 1)
        return pictures.encode(pictures.decode(data), LONGEST_SIDE)


@transaction.atomic
def set_portrait(member: Membership, subject: Subject, webp: bytes | None) -> None:
    """None removes it. The log line is what brings the change to open screens."""
    lock_table(member.campaign)
    removed, _ = Portrait.objects.filter(**link_to(subject)).delete()
    if webp:
        pictures.check_room(member.campaign, len(webp))
        Portrait.objects.create(webp=webp, **link_to(subject))
    if webp or removed:
        text = f"{subject.name} has a new portrait." if webp else f"{subject.name}’s portrait is removed."
        note(member.campaign, member.user, text, gm_only=isinstance(subject, BestiaryEntry))


def portrait_page(request: HttpRequest, member: Membership, subject: Subject, back: str) -> HttpResponse:
    """The caller has checked that the member may edit the subject."""
    form = PortraitForm(request, subject)
    if form.is_valid():
        try:
            set_portrait(member, subject, form.webp())
            return redirect(back)
        except RulesError as refusal:
            form.add_error("picture", refusal.message)
    context = {
        "member": member,
        "form": form,
        "name": subject.name,
        "is_foe": isinstance(subject, BestiaryEntry),
        "address": address_of(member.campaign, form.portrait_id),
        "back": back,
    }
    return render(request, "characters/portrait.html", context)
