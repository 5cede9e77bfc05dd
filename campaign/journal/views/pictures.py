from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from campaign.access import member_required
from campaign.journal import pictures
from campaign.journal.forms import PictureForm
from campaign.journal.models import Picture
from campaign.journal.reading import pictures_seen_by
from campaign.journal.views.entries import entry_for, entry_page
from campaign.models import Membership
from rules.errors import RulesError


@cache_control(private=True, no_cache=True)
@member_required
def show(request: HttpRequest, member: Membership, picture_id: str) -> HttpResponse:
    return picture_response(request, get_object_or_404(pictures_seen_by(member), pk=picture_id))


def picture_response(request: HttpRequest, picture: Picture) -> HttpResponse:
    # A picture never changes, so a browser asks only whether it may still see it.
    etag = f'"{picture.pk}"'
    unchanged = get_conditional_response(request, etag=etag)
    return unchanged or HttpResponse(pictures.read(picture), content_type="image/webp", headers={"ETag": etag})


@require_POST
@member_required
def add(request: HttpRequest, member: Membership, entry_id: str) -> HttpResponse:
    entry = entry_for(member, entry_id)
    form = PictureForm(member, request.POST, request.FILES)
    if form.is_valid():
        data = form.cleaned_data.pop("picture").read(pictures.MAX_UPLOAD + 1)
        try:
            pictures.add_picture(member, entry, data, **form.cleaned_data)
            return redirect(entry)
        except RulesError as refusal:
            form.add_error("picture", refusal.message)
    return entry_page(request, member, entry, form)


@require_POST
@member_required
def remove(request: HttpRequest, member: Membership, picture_id: str) -> HttpResponse:
    picture = get_object_or_404(pictures_seen_by(member), pk=picture_id)
    try:
        pictures.remove_picture(member, picture)
    except RulesError as refusal:
        messages.error(request, refusal.message)
    return redirect(picture.entry)
