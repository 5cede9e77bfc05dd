"""Starts and cancels simulations, for the pages and the API alike. Nothing else in the campaign is written."""

from functools import partial
from random import randrange
from socket import gethostname
from typing import Annotated, Any, Self

from django.db import IntegrityError, transaction
from pydantic import Field, model_validator

from campaign.homebrew.models import OwnRule
from campaign.houserules.services import find_rule
from campaign.models import Campaign
from campaign.play.reading import load_rulebook, table_of
from campaign.web.typed_fields import read_digits
from combat.encounters.services import encounters_of
from combat.simulations.models import Simulation, Simulations, State
from combat.simulations.running import run_in_background
from rules import Malformed, Refusal, RuleSetting, Sheet, Unknown
from rules.core.creatures import AddCreature
from rules.core.foes.waves import MAX_IN_A_GROUP
from rules.core.words import names
from rules.errors import validate
from rules.fields import Model, Whole
from rules.game import Game
from rules.simulation.plan import MAX_FOES, Assumptions, Plan, Runs
from rules.simulation.staging import stage

MOST_IN_THE_QUEUE = 8
MOST_KEPT = 12


class Foes(Model):
    sheet: Sheet
    count: Annotated[int, Field(ge=1, le=MAX_IN_A_GROUP), Whole] = 1


class SimulationRequest(Model):
    """The foes come from one of `foes`, `encounter` and `doubles`."""

    foes: Annotated[list[Foes], Field(max_length=MAX_FOES)] = []
    encounter: str | int | None = Field(None, description="A prepared one's id. All its waves come at once.")
    doubles: bool = Field(False, description="The party fights copies of itself.")
    runs: Runs = 500
    seed: Annotated[int, Field(ge=-(2**63), le=2**63), Whole] = Field(default_factory=partial(randrange, 1_000_000))
    rested: bool = Field(False, description="At full health, after a long rest, as a session begins.")
    compare: Annotated[dict[str, RuleSetting], Field(max_length=100)] = Field({}, description="Settings, by rule.")
    assumptions: Assumptions = Assumptions()

    @model_validator(mode="after")
    def _names_its_foes(self) -> Self:
        if bool(self.foes) + (self.encounter is not None) + self.doubles != 1:
            raise ValueError("Give either foes or a prepared encounter")
        return self


def simulations_of(campaign: Campaign) -> Simulations:
    Simulation.objects.fail_the_silent()
    return Simulation.objects.filter(campaign=campaign)


def find_simulation(campaign: Campaign, key: str | int) -> Simulation:
    if not (simulation := simulations_of(campaign).filter(pk=read_digits(str(key)) or 0).first()):
        raise Unknown(f"There is no such simulation. A campaign keeps its latest {MOST_KEPT}.")
    return simulation


def _foes(campaign: Campaign, request: SimulationRequest, game: Game) -> tuple[str, list[AddCreature]]:
    """The foes, and what to call them."""
    if request.doubles:
        sheets = [each.sheet.model_copy(update={"name": f"{each.name[:100]}’s double"}) for each in game.party]
        return "The party’s doubles", [AddCreature(sheet=sheet) for sheet in sheets]
    if request.encounter is None:
        foes = [AddCreature(sheet=each.sheet, count=each.count) for each in request.foes]
        return names(f"{each.count} × {each.sheet.name}" for each in foes), foes
    if not (encounter := encounters_of(campaign).filter(pk=read_digits(str(request.encounter)) or 0).first()):
        raise Unknown("There is no such encounter.")
    groups = encounter.groups.all()
    return encounter.name, [
        AddCreature(sheet=g.read_sheet(), count=g.count, rules=g.entry.rule_settings) for g in groups
    ]


def _plan(campaign: Campaign, request: SimulationRequest) -> tuple[str, Plan]:
    document = table_of(campaign).document
    game = Game(document, rulebook := load_rulebook(campaign, document))
    compare = {
        name: find_rule(campaign, name).read_setting(each.model_dump()) for name, each in request.compare.items()
    }
    if any(each.characters.keys() - game.creatures.keys() for each in compare.values()):
        raise Malformed("Characters: one of those is not at this table.")
    title, foes = _foes(campaign, request, game)
    in_play = {name for name, setting in (*rulebook.settings.items(), *compare.items()) if setting.adopted}
    own_rules = OwnRule.objects.filter(campaign=campaign, deleted=False, rule_id__in=in_play)
    fields = {
        "system": campaign.system,
        "edition": campaign.edition,
        "table": game.table.document(),
        "characters": rulebook.characters,
        "copied_sheets": {each.sheet_key: each.sheet for each in game.creatures.values() if each.sheet_key},
        "own_rules": dict(own_rules.values_list("rule_id", "document")),
        "settings": rulebook.settings,
        "compare": compare,
        "foes": foes,
    }
    plan = validate(Plan, fields | request.model_dump(include={"runs", "seed", "rested", "assumptions"}))
    # What the rules refuse is refused now, and not after a wait.
    stage(plan, plan.rulebooks()[-1])
    return title, plan


def start(campaign: Campaign, body: dict[str, Any]) -> Simulation:
    request = validate(SimulationRequest, body)
    title, plan = _plan(campaign, request)
    asked = request.model_dump(mode="json", exclude={"foes"})
    own = simulations_of(campaign)
    try:
        with transaction.atomic():
            simulation = Simulation.objects.create(
                campaign=campaign, title=title, asked=asked, runs=plan.runs, host=gethostname()
            )
            if simulation.ahead_in_the_queue() >= MOST_IN_THE_QUEUE:
                raise Refusal(f"{MOST_IN_THE_QUEUE} simulations are waiting on this server. Try again in a minute.")
            own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_KEPT:])).delete()
            transaction.on_commit(partial(run_in_background, simulation, plan))
    except IntegrityError:
        raise Refusal("This campaign is already playing one out. Wait for it, or cancel it.") from None
    return simulation


def cancel(simulation: Simulation) -> None:
    """Keeps the figures so far. A simulation that has ended is left as it is."""
    Simulation.objects.running().filter(pk=simulation.pk).update(state=State.CANCELLED)
    simulation.refresh_from_db()
