from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.reading import viewer_for
from turnwright.pages.house_rules.reading import rule_seen_by, rules_seen_by


@member_required
def rule_list(request: HttpRequest, member: Membership) -> HttpResponse:
    seen = rules_seen_by(member.campaign, viewer_for(member), to_hand_out=True)
    context = {
        "member": member,
        "in_use": [each for each in seen if each.in_use],
        "unused": [each for each in seen if not each.in_use and member.is_gm],
    }
    return render(request, "house_rules/list.html", context)


@member_required
def rule_page(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    seen = rule_seen_by(member.campaign, viewer_for(member), rule_id)
    return render(request, "house_rules/rule.html", {"member": member, "seen": seen})
