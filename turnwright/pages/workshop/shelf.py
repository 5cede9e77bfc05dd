"""The workshop's front page: the campaign's own rules and the recipes, and their files."""

import json

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.homebrew.models import OwnRule
from campaign.houserules.services import find_rule, rules_on_offer, settings_of
from campaign.models import Campaign, Membership
from campaign.play.house_rules import WHOM
from rules import RulesError, RuleSetting, Unknown
from rules.optional_rule import SUBJECTS
from rules.workshop.checking import MAX_BYTES, read_file
from rules.workshop.document import RuleDocument
from rules.workshop.rule import WorkshopRule
from turnwright.pages.downloads import attachment
from turnwright.pages.gm_admin.grid import applies_to, row_of
from turnwright.pages.workshop import services


class UploadForm(forms.Form):
    file = forms.FileField(label="A rule’s file", widget=forms.FileInput({"accept": ".json,application/json"}))


def document_of(campaign: Campaign, rule_id: str) -> RuleDocument:
    """That of a recipe, or of one of the campaign's own rules."""
    rule = find_rule(campaign, rule_id)
    if not isinstance(rule, WorkshopRule):
        raise Unknown(f"{rule.title} is built in, so the workshop cannot open it.")
    return rule.document


@gm_required
def shelf(request: HttpRequest, member: Membership) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            row, is_new = services.upload_rule(member, read_file(form.cleaned_data["file"].read(MAX_BYTES + 1)))
        except RulesError as fault:
            form.add_error("file", fault.message)
        else:
            said = f"{row} is added. Now say who plays by it." if is_new else f"You have {row} already."
            messages.success(request, said)
            return redirect(row_of(member, row.rule_id))
    settings = settings_of(member.campaign)
    offered = sorted(rules_on_offer(member.campaign), key=lambda rule: rule.title.casefold())
    cards = [(rule, _whom(settings.get(rule.id, RuleSetting()))) for rule in offered if isinstance(rule, WorkshopRule)]
    context = {
        "member": member,
        "own": [(rule, whom) for rule, whom in cards if rule.is_own],
        "recipes": {
            heading: [(rule, whom) for rule, whom in cards if not rule.is_own and rule.subject == subject]
            for subject, heading in SUBJECTS.items()
        },
        "deleted": OwnRule.objects.filter(campaign=member.campaign, deleted=True).order_by("-pk"),
        "form": form,
    }
    return render(request, "workshop/list.html", context, status=400 if form.errors else 200)


def _whom(setting: RuleSetting) -> str:
    if not setting.adopted:
        return ""
    return WHOM[applies_to(setting)]


@gm_required
def download(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    document = document_of(member.campaign, rule_id)
    name = f"{slugify(document.title, allow_unicode=True) or 'rule'}.json"
    return attachment(name, json.dumps(document.stored(), indent=2, ensure_ascii=False) + "\n", "application/json")


@require_POST
@gm_required
def delete(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    row = services.delete_rule(member, rule_id)
    messages.success(request, f"{row} is deleted. You can bring it back from the foot of this page.")
    return redirect("workshop:list", member.campaign_id)


@require_POST
@gm_required
def restore(request: HttpRequest, member: Membership, rule_id: str) -> HttpResponse:
    messages.success(request, f"{services.restore_rule(member, rule_id)} is back, with its counters as they were.")
    return redirect("workshop:list", member.campaign_id)
