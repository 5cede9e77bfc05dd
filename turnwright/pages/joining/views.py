from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.accounts.entering import sign_in
from campaign.accounts.guesses import rationed
from campaign.models import Invitation, Membership, Readmission, Role, User
from campaign.play.services import note
from campaign.web.posting import posted
from rules import Stale
from turnwright.pages.joining.forms import JoinForm
from turnwright.pages.members import invitations, readmission


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    invitation = _invitation(request, code)
    campaign, visitor = invitation.campaign, _visitor(request)
    member = _membership(campaign.pk, visitor)
    if member and not invitation.creature_id and (member.is_gm or member.characters.exists()):
        return redirect(_table(campaign.pk))
    data = posted(request)
    form = JoinForm(invitation, member, data, name=visitor.display_name if visitor else "")
    if form.is_valid():
        try:
            _admit(request, code, form.cleaned_data.get("name", ""), form.cleaned_data["character"])
        except Stale as taken:
            form.add_error("character", taken.message)
        else:
            return redirect(_table(campaign.pk))
    players = campaign.members.filter(role=Role.PLAYER)
    shown = {"campaign": campaign, "form": form, "code": code, "players": [] if member else players}
    return render(request, "campaign/joining/join.html", shown)


def _admit(request: HttpRequest, code: str, name: str, creature_id: str) -> None:
    with transaction.atomic():
        user = _visitor(request) or User.objects.create_guest(name)
        welcome = invitations.accept(code, user, name=name, creature_id=creature_id)
        note(welcome.member.campaign, user, welcome.announcement)
    if not _visitor(request):
        sign_in(request, user)


@require_POST
def ask_back(request: HttpRequest, code: str) -> HttpResponse:
    campaign = _invitation(request, code).campaign
    try:
        asking = readmission.ask(campaign, request.POST.get("member", ""), _visitor(request))
    except readmission.HasPassword as refusal:
        messages.info(request, refusal.message)
        return redirect_to_login(_table(campaign.pk))
    if not _visitor(request):
        sign_in(request, asking.user)
    return redirect("joining:waiting", campaign.pk)


@never_cache
def waiting(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The page asks again every two seconds, until the GM has answered. A yes replaces the invitation."""
    visitor = _visitor(request)
    # Read before the membership: the other way round, a yes between the two would look like a no.
    asking = Readmission.objects.live().filter(member__campaign=campaign_id, user=visitor).first()
    polling = "HX-Request" in request.headers
    if _membership(campaign_id, visitor):
        return HttpResponseClientRedirect(_table(campaign_id)) if polling else redirect(_table(campaign_id))
    if polling and asking:
        return HttpResponse(status=204)
    template = "campaign/joining/waiting.html" + ("#answer" if polling else "")
    return render(request, template, {"asking": asking}, status=200 if asking or polling else 404)


def _invitation(request: HttpRequest, code: str) -> Invitation:
    with rationed(request, code):
        return invitations.find(code)


def _visitor(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def _membership(campaign_id: str, user: User | None) -> Membership | None:
    return Membership.objects.filter(campaign=campaign_id, user=user).first()


def _table(campaign_id: str) -> str:
    return reverse("combat:table", args=[campaign_id])
