from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.characters.bestiary import add_entry, bestiary_of, copy_entry, update_entry
from campaign.characters.library import library_of
from campaign.characters.models import BestiaryEntry
from campaign.characters.portraits import portrait_id_of
from campaign.characters.searching import filtered_creatures, found_creatures
from campaign.characters.sheets.forms import SheetForm
from campaign.characters.sheets.stat_block import stat_block
from campaign.models import Membership
from campaign.portraits.editing import portrait_page
from campaign.portraits.showing import address_of
from campaign.web.posting import posted, posted_number
from combat.encounters.models import Group
from rules import Sheet
from turnwright.pages.bestiary import rule_settings
from turnwright.pages.listing import delete_shown
from turnwright.pages.sheets.holder import SheetHolder
from turnwright.pages.sheets.views import form_page


class EntryHolder(SheetHolder):
    area = "bestiary"

    def read(self, *, lock: bool = False) -> Sheet:
        if not self.member.is_gm:
            raise PermissionDenied("Only the GM can open the bestiary.")
        entries = bestiary_of(self.member.campaign)
        self.entry = get_object_or_404(entries.select_for_update() if lock else entries, pk=self.key)
        return self.entry.read_sheet()

    def save(self, sheet: Sheet, change: str) -> None:
        update_entry(self.entry, sheet)


def _delete(request: HttpRequest, entries: QuerySet[BestiaryEntry]) -> None:
    delete_shown(request, entries, in_use=Group.objects.values("entry"))


@gm_required
def entry_list(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        _delete(request, filtered_creatures(request, campaign)[1])
        return redirect(request.path)
    surveyed = any(rule.survey for rule in rule_settings.creature_rules(campaign))
    context = {"member": member, "surveyed": surveyed, **found_creatures(request, campaign)}
    return render(request, "pages/bestiary/list.html", context)


@gm_required
def survey(request: HttpRequest, member: Membership) -> HttpResponse:
    """It reads every sheet, so the list loads it apart."""
    if request.method == "POST":
        entry = get_object_or_404(bestiary_of(member.campaign), pk=posted_number(request, "entry"))
        rules = {rule.id: rule for rule in rule_settings.creature_rules(member.campaign)}
        if (rule := rules.get(request.POST.get("rule", ""))) is None:
            raise Http404
        rule_settings.switch_on(entry, rule)
    context = {"member": member, "suggestions": rule_settings.survey_bestiary(member.campaign)}
    return render(request, "pages/bestiary/survey.html", context)


@gm_required
def new_entry(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SheetForm(posted(request), member.campaign, None, is_character=False)
    if form.is_valid():
        return redirect("bestiary:detail", member.campaign_id, add_entry(member.campaign, form.instance).pk)
    return form_page(request, member, "New creature", reverse("bestiary:list", args=[member.campaign_id]), form=form)


@gm_required
def entry_detail(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    campaign = member.campaign
    entry = get_object_or_404(bestiary_of(campaign), pk=key)
    context = {"member": member, "entry": entry, "stats": stat_block(entry.read_sheet(), campaign, is_character=False)}
    if "beside" in request.GET:
        return render(request, "pages/bestiary/beside.html", context)
    rules = rule_settings.rule_forms(campaign, posted(request), entry)
    if request.method == "POST" and all(each.is_valid() for each in rules):
        rule_settings.save_rule_settings(entry, rules)
        messages.success(request, f"Saved {entry.name}’s optional rules. They hold from its next encounter.")
        return redirect(request.path)
    context |= {"rules": rules, "editing": request.path, "has_library": library_of(campaign).exists()}
    context |= {"portrait_address": address_of(campaign, portrait_id_of(entry))}
    return render(request, "pages/bestiary/detail.html", context)


@gm_required
def portrait(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    entry = get_object_or_404(bestiary_of(member.campaign), pk=key)
    return portrait_page(request, member, entry, reverse("bestiary:detail", args=[member.campaign_id, key]))


@require_POST
@gm_required
def copy(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    entry = copy_entry(get_object_or_404(bestiary_of(member.campaign), pk=key))
    return redirect("bestiary:edit", member.campaign_id, entry.pk)


@require_POST
@gm_required
def delete(request: HttpRequest, member: Membership, key: int) -> HttpResponse:
    _delete(request, bestiary_of(member.campaign).filter(pk=key))
    return redirect("bestiary:list", member.campaign_id)
