from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.models import Membership
from campaign.web import addresses
from campaign.web.qr_codes import qr_code
from turnwright.pages.members import invitations, readmission
from turnwright.pages.members.people import company, refusal_as_message


@gm_required
@never_cache
def invite(request: HttpRequest, member: Membership) -> HttpResponse:
    origins = addresses.origins_for_others(request)
    chosen = request.GET.get("address", "")
    origin = chosen if chosen in origins else next(iter(origins), addresses.own_origin(request))
    link = origin + reverse("joining:join", args=[invitations.table_code(member.campaign)])
    shown = {
        "link": link,
        "qr_code": qr_code(link),
        "why_unreachable": "" if origins else addresses.why_unreachable(),
        "other_origins": [other for other in origins if other != origin],
        "days": invitations.LIFETIME.days,
    }
    return render(request, "campaign/members/invite.html", company(member) | shown)


@gm_required
def arrivals(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "campaign/members/invite.html#arrivals", company(member))


@gm_required
@require_POST
def renew(request: HttpRequest, member: Membership) -> HttpResponse:
    invitations.withdraw_all(member.campaign)
    messages.success(request, "This is a new invitation. Earlier links and codes no longer work.")
    return redirect("members:invite", member.campaign_id)


@gm_required
@require_POST
def answer(request: HttpRequest, member: Membership, asking_id: int) -> HttpResponse:
    with refusal_as_message(request):
        messages.success(request, readmission.answer(member, asking_id, let_in=request.POST.get("answer") == "yes"))
    return redirect("members:invite", member.campaign_id)
