from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.houserules.services import find_rule, setting_of
from campaign.models import Membership
from campaign.play.reading import open_game
from campaign.web.model_forms import PydanticForm
from campaign.web.posting import posted
from campaign.web.statuses import status_of
from rules import Malformed, OptionalRule, RulesError
from turnwright.pages.gm_admin.catalogue import catalogue_of
from turnwright.pages.gm_admin.changes import change
from turnwright.pages.gm_admin.forms import APPLIES_TO, SwitchForm, WhomForm, options_form
from turnwright.pages.gm_admin.grid import applies_to, cell_of, grid_of, row_of
from turnwright.pages.house_rules.odds import charts_of


@never_cache
def grid(request: HttpRequest, member: Membership) -> HttpResponse:
    """Each cell posts itself when it changes, and gets the grid back."""
    template, status, refusal = "gm_admin/grid.html", 200, ""
    if request.method == "POST":
        template += "#grid"
        try:
            rule_id, creature_id, choice = (request.POST.get(name, "") for name in ("rule", "creature", "choice"))
            change(member, rule_id, creature_id, choice)
        except RulesError as error:
            status, refusal = status_of(error), error.message
    with_others, game = "others" in request.GET, open_game(member.campaign)
    search = (request.POST if request.method == "POST" else request.GET).get("search", "")
    # A rule that was just switched off keeps its row, so that a slip is one tap to mend.
    shown = grid_of(game, with_others=with_others, also={request.GET.get("show", ""), request.POST.get("rule", "")})
    context = {
        "member": member,
        "grid": shown,
        "catalogue": catalogue_of(game.rulebook, search, {row.rule.id for row in shown.rows}),
        "search": search,
        "changed": request.POST.get("rule", ""),
        "applies_to": APPLIES_TO,
        "with_others": with_others,
        "refusal": refusal,
    }
    return render(request, template, context, status=status)


@never_cache
def options(request: HttpRequest, member: Membership, rule_id: str, creature_id: str = "") -> HttpResponse:
    rule = find_rule(member.campaign, rule_id)
    setting, data = setting_of(member.campaign, rule), posted(request)
    proposed = rule.suits if "adopt" in request.GET and not setting.adopted else applies_to(setting)
    whom: forms.Form = WhomForm(data, initial={"choice": proposed})
    creature = None
    if creature_id:
        game = open_game(member.campaign)
        creature = game.creature(creature_id)
        whom = SwitchForm(cell_of(game, rule, creature), data)
    form = options_form(rule, setting, creature_id, data)
    if "odds" in request.GET:
        return render(request, "gm_admin/options.html#odds", _odds(rule, form))
    if all([whom.is_valid(), form.is_valid()]):
        try:
            change(member, rule.id, creature_id, whom.cleaned_data["choice"], form.values)
        except Malformed as error:
            form.add_error(None, f"That does not fit the options that someone has of their own. {error.message}")
        else:
            messages.success(request, f"{rule.title} is saved{f' for {creature.name}' if creature else ''}.")
            return redirect(row_of(member, rule.id))
    context: dict[str, Any] = {"member": member, "rule": rule, "creature": creature, "whom": whom, "form": form}
    context |= {"has_odds": bool(charts_of(rule)), **_odds(rule, form)}
    return render(request, "gm_admin/options.html", context, status=200 if data is None else 400)


def _odds(rule: OptionalRule[Any], form: PydanticForm[Any]) -> dict[str, Any]:
    """Under the options as they stand in the form, saved or not."""
    if not form.errors:
        return {"charts": charts_of(rule, form.inherited or {}, form.values)}
    labels = {field.name: f"{field.label}: " for field in form}
    return {"problems": [f"{labels.get(name, '')}{errors[0]}" for name, errors in form.errors.items()]}
