from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.access import gm_required
from campaign.houserules.options import options_in_words
from campaign.houserules.services import find_rule, rules_on_offer
from campaign.models import Membership
from campaign.play.house_rules import WHOM
from campaign.web.posting import posted
from combat.simulations import services
from combat.simulations.models import Simulation
from rules import RulesError, Unknown
from rules.simulation import verdicts
from rules.simulation.report import Findings
from turnwright.pages.simulations import charts
from turnwright.pages.simulations.forms import CHOICES, AssumptionsForm, FightForm, RuleChange

FIGHTS = {"typical": "A typical fight", "worst": "The worst fight"}


@never_cache
@gm_required
def new(request: HttpRequest, member: Membership, rule_id: str = "") -> HttpResponse:
    """It starts from the latest simulation's choices."""
    campaign, data = member.campaign, posted(request)
    earlier = list(services.simulations_of(campaign).defer("figures", "logs"))
    asked = dict(earlier[0].asked) if earlier else {"rested": bool(rule_id)}
    if "encounter" in request.GET:
        asked |= {"encounter": request.GET["encounter"], "doubles": False}
    fight, assumptions = FightForm(campaign, data, asked), AssumptionsForm(data, asked)
    change = RuleChange(campaign, find_rule(campaign, rule_id), data, asked) if rule_id else None
    if data and all([fight.is_valid(), assumptions.is_valid(), not change or change.is_valid()]):
        body = fight.request() | {"assumptions": assumptions.values} | (change.request() if change else {})
        try:
            return redirect("simulations:detail", campaign.pk, services.start(campaign, body).pk)
        except RulesError as error:
            fight.add_error(None, error.message)
    context = {"member": member, "fight": fight, "assumptions": assumptions, "change": change, "earlier": earlier}
    return render(request, "simulations/new.html", context)


@never_cache
@gm_required
def detail(request: HttpRequest, member: Membership, simulation_id: int) -> HttpResponse:
    simulation = services.find_simulation(member.campaign, simulation_id)
    context: dict[str, Any] = {"member": member, "simulation": simulation, "tried": _tried(member, simulation)}
    context["assumed"] = simulation.asked["assumptions"] | {
        name: words[simulation.asked["assumptions"][name]] for name, words in CHOICES.items()
    }
    if simulation.findings:
        context |= _drawn(simulation.findings)
    return render(request, f"simulations/detail.html{'#figures' if 'HX-Request' in request.headers else ''}", context)


def _tried(member: Membership, simulation: Simulation) -> list[dict[str, Any]]:
    tried = []
    for rule in rules_on_offer(member.campaign) if simulation.asked["compare"] else ():
        if setting := simulation.asked["compare"].get(rule.id):
            try:
                options = options_in_words(rule, setting["options"]) if setting["applies_to"] != "nobody" else []
            except RulesError:  # The rule has been edited since.
                options = []
            tried.append({"rule": rule, "whom": WHOM[setting["applies_to"]], "options": options})
    return tried


def _drawn(findings: Findings) -> dict[str, Any]:
    report = findings.compared or findings.result
    differences = [
        {
            "label": each.label,
            "bars": [
                charts.Bar(figure, 1 if each.is_chance else max(each.before.value, each.after.value), each.is_chance)
                for figure in (each.before, each.after)
            ],
            "change": verdicts.change_in_words(each),
            "is_noise": each.is_noise,
        }
        for each in findings.differences
    ]
    return {
        "verdict": verdicts.comparison(findings) if findings.compared else verdicts.verdict(report),
        "differences": differences,
        "headlines": charts.headlines(report),
        "risks": charts.risks(report),
        "charts": [charts.rounds(report), charts.dealt(report)],
        "spent": charts.spent(report),
        "unused": charts.unused(report),
    }


@require_POST
@gm_required
def cancel(request: HttpRequest, member: Membership, simulation_id: int) -> HttpResponse:
    services.cancel(services.find_simulation(member.campaign, simulation_id))
    return redirect("simulations:detail", member.campaign_id, simulation_id)


@gm_required
def fight(request: HttpRequest, member: Membership, simulation_id: int, which: str) -> HttpResponse:
    simulation = services.find_simulation(member.campaign, simulation_id)
    if which not in simulation.logs:
        raise Unknown("Its fights can be read once it has finished.")
    context = {"member": member, "simulation": simulation, "title": FIGHTS[which], "lines": simulation.logs[which]}
    return render(request, "simulations/fight.html", context)
