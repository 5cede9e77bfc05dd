"""A picture in the shape that the REST API offers."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rules.state import Side, State
from rules.view.picture import SeenCreature, TablePicture


class PublicModifier(BaseModel):
    to: str
    amount: int
    dice: str | None
    edge: str | None


class PublicOngoing(BaseModel):
    amount: int | str
    damage_types: list[str]


class PublicEffect(BaseModel):
    """Only the GM gets the fields from `conditions` on."""

    id: str
    name: str
    source: str | None
    until: str | None
    ends: str = Field(description="When it ends, in words.")
    conditions: list[str] = []
    rounds: int | None = Field(None, description="How many are left.")
    ongoing: PublicOngoing | None = None
    modifiers: list[PublicModifier] = []


class PublicCreature(BaseModel):
    """A player gets the fields from `hp` on only for the party and its allies."""

    name: str
    side: Side
    state: State
    bloodied: bool
    hidden: bool
    retired: bool
    controller: str | None
    initiative: int | None
    delaying: bool
    conditions: dict[str, int]
    effects: list[PublicEffect]
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    defenses: dict[str, int] | None = None
    actions: dict[str, int] | None = None
    resources: dict[str, int] | None = None
    powers: dict[str, int] | None = None


class PublicChallenge(BaseModel):
    name: str
    successes: int
    successes_needed: int
    failures: int
    failures_allowed: int


class PublicEncounter(BaseModel):
    round: int
    turn: str | None
    order: list[str]
    challenge: PublicChallenge | None = None


class PublicPrompt(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str
    kind: str
    creature: str
    text: str


class PublicTable(BaseModel):
    revision: int
    session: int | None
    turns_begun: int
    game_minutes: int = Field(description="Whole minutes of game time since the campaign began.")
    date: str = Field(description="The game's date and time, in words.")
    encounter: PublicEncounter | None
    creatures: dict[str, PublicCreature]
    prompts: list[PublicPrompt]


def public_table(picture: TablePicture, revision: int) -> dict[str, Any]:
    encounter = picture.encounter
    table = {
        "revision": revision,
        "session": picture.session,
        "turns_begun": picture.turns_begun,
        "game_minutes": picture.game_minutes,
        "date": str(picture.date),
        "encounter": encounter
        and {
            "round": encounter.round,
            "turn": encounter.turn and encounter.turn.id,
            "order": [creature.id for creature in encounter.order],
            **({"challenge": encounter.challenge} if encounter.challenge else {}),
        },
        "creatures": {creature.id: _creature(creature) for creature in picture.creatures.values()},
        "prompts": [
            {**prompt.data, "id": prompt.id, "kind": prompt.kind, "creature": prompt.creature.id, "text": prompt.text}
            for prompt in picture.prompts
        ],
    }
    return PublicTable.model_validate(table, from_attributes=True).model_dump(exclude_unset=True)


def _creature(creature: SeenCreature) -> dict[str, Any]:
    shown = {
        name: getattr(creature, name) for name, field in PublicCreature.model_fields.items() if field.is_required()
    }
    shown["effects"] = [vars(each) | (vars(each.workings) if each.workings else {}) for each in creature.effects]
    if numbers := creature.numbers:
        shown |= {
            "hp": numbers.hp,
            "max_hp": numbers.max_hp,
            "temp_hp": numbers.temp_hp,
            "defenses": {key: number.total for key, number in numbers.defenses.items()},
            "actions": {pips.id: pips.value for pips in creature.actions},
            "resources": {pips.id: pips.value for pips in numbers.resources},
            "powers": numbers.powers,
        }
    return shown
