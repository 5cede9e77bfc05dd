"""What a creature is. One shape serves characters and monsters in all three games."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, model_validator

from rules.block import Mechanics
from rules.fields import (
    MAX_BALANCE,
    Amount,
    AnyCase,
    Bonus,
    Count,
    DiceText,
    HitPoints,
    Model,
    Name,
    Phrase,
    Prose,
    Whole,
    Word,
    Words,
)

MAX_FAVOURITES = 40
MAX_POWERS = 400
MAX_SHAPES = 20
ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}

MAX_KINDS_OF_ITEM = 300

Rank = Annotated[Literal["minion", "standard", "elite", "solo"], AnyCase]
Usage = Annotated[Literal["at-will", "encounter", "daily", "recharge"], AnyCase]
AttackKind = Annotated[Literal["melee", "ranged", "close", "area"], AnyCase]
Level = Annotated[float | int, Field(ge=-1, le=50), AfterValidator(lambda n: int(n) if n == int(n) else n)]
Numbers = Annotated[dict[Word, Bonus], Field(max_length=80)]
Susceptibilities = Annotated[dict[Word, StrictBool | Count], Field(max_length=60)]
Speeds = Annotated[dict[Word, Count], Field(max_length=12)]
Attacks = Annotated[int, Field(ge=1, le=20), Whole]
Scaling = Annotated[dict[Word, Annotated[list[DiceText], Field(max_length=8)]], Field(max_length=20)]


class DamageRoll(Model):
    dice: DiceText
    damage_types: Words = []
    persistent: bool = Field(False, description="Taken each turn from now on, not at once.")


class AttackRoll(Model):
    bonus: Bonus = 0
    versus: Word = "ac"
    kind: AttackKind = "melee"


class ForcedSave(Model):
    ability: Word
    dc: Count = Field(description="For a spell, 0 means its caster's.")
    on_success: Annotated[Literal["half", "none"], AnyCase] = "none"
    critical_success: Prose = Field("", description="The ability's own critical result, if it has one.")
    critical_failure: Prose = ""


class Caster(Model):
    """The numbers that a spell takes from whoever casts it."""

    attack: Bonus = 0
    dc: Count = 0
    modifier: Bonus = 0


class Power(Model):
    """Anything with a button: a 4e power, an attack, a spell or a feature."""

    name: Name
    usage: Usage = Field("at-will", description="`encounter` returns on any rest, `daily` on a long one.")
    uses: Annotated[int, Field(ge=1, le=1000), Whole] = 1
    recharge: Annotated[int, Field(ge=2, le=6), Whole] | None = Field(None, description="The lowest d6 that does.")
    recharge_when: Phrase = Field("", description="A recharge that needs no roll, such as “when first bloodied”.")
    cost: Word | None = Field(None, description="A kind of action, `free` or `none`. Default: the main action.")
    count: Annotated[int, Field(ge=1, le=10), Whole] = Field(1, description="How many of those actions.")
    attack: AttackRoll | None = None
    save: ForcedSave | None = None
    damage: Annotated[list[DamageRoll], Field(max_length=8)] = []
    critical_dice: DiceText | None = Field(None, description="Extra dice on a critical hit.")
    healing: DiceText | None = Field(None, description="The hit points that it restores.")
    included: Numbers = Field({}, description="What `enhancement` and `expertise` already add to its attack.")
    half_on_miss: bool = False
    keywords: Words = []
    item: bool = Field(False, description="It comes from an item.")
    uses_up: Name | None = Field(None, description="An item, such as a scroll, that each use takes in place of a slot.")
    level: Count | None = None
    class_name: Phrase = Field("", alias="class")
    path: Phrase = Field("", description="The paragon path that it belongs to.")
    category: Phrase = Field("", description="Attack, utility, feature and so on.")
    attack_ability: Word | None = Field(None, description="`str` to `cha`.")
    slot: Count | None = Field(None, description="For a spell, the level of slot that it takes; 0 for a cantrip.")
    base_level: Count | None = Field(None, description="A spell's own level, where it is cast at a higher `level`.")
    scaling: Scaling = Field({}, description="From each level up, the dice of each part of `damage`, or of `healing`.")
    adds_modifier: bool = Field(False, description="Its caster's modifier is yet to be added to its first dice.")
    caster: Caster | None = Field(None, description="For a spell, where the sheet's own numbers do not apply.")
    components: Phrase = ""
    duration: Phrase = ""
    range: Phrase = ""
    target: Prose = ""
    trigger: Prose = ""
    hit: Prose = ""
    miss: Prose = ""
    effect: Prose = ""
    text: Prose = Field("", description="Whatever else the power says.")
    mechanics: Mechanics = Field([], description="What it does, taught by hand. Default: worked out from the rest.")
    source: Phrase = Field("", description="The book that it comes from, and its licence.")

    @property
    def limited(self) -> bool:
        return self.usage != "at-will"

    @property
    def has_own_uses(self) -> bool:
        """If so, as a spell it takes no slot."""
        return self.limited or self.uses_up is not None or "focus" in self.keywords


class Trait(Model):
    name: Name
    text: Prose = ""
    mechanics: Mechanics = []


Powers = Annotated[list[Power], Field(max_length=MAX_POWERS)]
Traits = Annotated[list[Trait], Field(max_length=100)]


class Treasure(Model):
    coins: Annotated[dict[Word, Annotated[int, Field(ge=0, le=MAX_BALANCE), Whole]], Field(max_length=10)] = {}
    items: Annotated[dict[Name, Amount], Field(max_length=MAX_KINDS_OF_ITEM)] = {}


class Shape(Model):
    """The numbers of a creature that a character can turn into."""

    name: Name
    max_hp: HitPoints
    level: Level = 1
    size: Phrase = ""
    speeds: Speeds = {"walk": 30}
    defenses: Numbers = {}
    abilities: Numbers = {}
    saves: Numbers = {}
    skills: Numbers = {}
    resistances: Susceptibilities = {}
    vulnerabilities: Susceptibilities = {}
    immunities: Words = []
    attacks: Attacks = 1
    traits: Traits = []
    powers: Powers = []


class Sheet(Model):
    name: Name
    max_hp: HitPoints
    level: Level = Field(1, description="Or a challenge rating, such as 0.25.")
    unrated: bool = Field(False, description="Nobody gave it a level. Without `xp`, it counts for no XP or difficulty.")
    class_name: Phrase = Field("", alias="class")
    ancestry: Phrase = ""
    role: Phrase = Field("", description="Empty for a character means the class's usual role.")
    power_source: Phrase = ""
    creature_type: Phrase = ""
    size: Phrase = ""
    rank: Rank = "standard"
    xp: Amount | None = Field(None, description="What defeating it is worth, if not the game's usual value.")
    hp_dice: DiceText | None = Field(None, description="For rolled hit points.")
    initiative: Bonus = 0
    speeds: Speeds = Field({"walk": 30}, description="In feet.")
    defenses: Numbers = {}
    abilities: Numbers = Field({}, description="Modifiers, `str` to `cha`.")
    saves: Numbers = {}
    proficient_saves: Words = []
    skills: Numbers = {}
    resistances: Susceptibilities = Field(
        {},
        description="By damage type, or `all`. In 5e the value is `true`. "
        "In Pathfinder a name can have exceptions, as in `physical except silver or magical`.",
    )
    vulnerabilities: Susceptibilities = {}
    immunities: Words = Field([], description="Damage types and conditions.")
    included: Numbers = Field({}, description="What magic items already add to `ac`, `saves` and `perception`.")
    regeneration: Count = 0
    features: Annotated[list[Name], Field(max_length=400)] = []
    traits: Traits = []
    powers: Powers = []
    favourites: Annotated[list[Name], Field(max_length=MAX_FAVOURITES)] = Field(
        [], description="Cards that come first."
    )
    notes: Prose = ""
    starting_treasure: Treasure | None = Field(None, description="What a character holds on first joining the table.")
    starting_xp: Annotated[int, Field(ge=0, le=MAX_BALANCE), Whole] = Field(0, description="Their XP at that time.")

    surges: Count = Field(0, description="4e: healing surges a day.")
    surge_bonus: Bonus = Field(0, description="4e: added to a quarter of the maximum hit points.")
    save_bonus: Bonus | None = Field(None, description="4e: to saving throws. Default: by rank.")
    death_save_bonus: Bonus = Field(0, description="4e: to death saves, on top of `save_bonus`.")
    action_points: Count | None = Field(None, description="4e: a monster's action points. Default: by rank.")
    insubstantial: bool = Field(False, description="4e: takes half damage.")

    attacks: Attacks = Field(1, description="5e: Extra Attack or Multiattack.")
    hit_dice: Annotated[dict[Word, Count], Field(max_length=6)] = Field({}, description='5e: as in {"d10": 3}.')
    class_levels: Annotated[dict[Word, Count], Field(max_length=20)] = Field(
        {}, description='5e, for a character with several classes: as in {"warlock": 2, "wizard": 5}.'
    )
    legendary_actions: Count = 0
    legendary_resistances: Count = 0
    spell_slots: Annotated[dict[Word, Count], Field(max_length=12)] = Field({}, description='As in {"1": 4}.')
    spell_attack: Bonus = Field(0, description="With the next two, for spells that have no numbers of their own.")
    spell_dc: Count = 0
    spell_modifier: Bonus = 0
    pact_slots: Count = Field(0, description="5e: slots that return on a short rest.")
    shapes: Annotated[list[Shape], Field(max_length=MAX_SHAPES)] = Field([], description="5e: beasts for Wild Shape.")

    focus_points: Count = Field(0, description="Pathfinder.")
    fast_healing: Count = Field(0, description="Pathfinder.")
    regeneration_stopped_by: Words = []
    shield_hardness: Count = Field(0, description="Pathfinder: what Shield Block takes off.")
    shield_bonus: Count = Field(2, description="Pathfinder: what Raise a Shield adds to AC.")
    adjustment: Annotated[Literal["elite", "weak"], AnyCase] | None = Field(None, description="Pathfinder.")

    @model_validator(mode="after")
    def _powers_have_their_own_names(self) -> Self:
        seen = set()
        for power in self.powers:
            if power.name.casefold() in seen:
                raise ValueError(f"Two powers are called “{power.name}”. Give each its own name")
            seen.add(power.name.casefold())
        return self

    def power(self, name: str) -> Power | None:
        return next((power for power in self.powers if power.name.casefold() == name.casefold()), None)

    def shape(self, name: str) -> Shape | None:
        return next((shape for shape in self.shapes if shape.name.casefold() == name.casefold()), None)

    def has_feature(self, name: str) -> bool:
        return any(feature.casefold() == name.casefold() for feature in self.features)

    def level_in(self, class_name: str) -> int:
        """From `class_levels`, or a class written as “Fighter 3 / Rogue 2”. Otherwise it is the whole level."""
        written = re.findall(r"([a-z]+)(?: \([^()]*\))? ?([0-9]{1,2})\b", self.class_name.lower())
        levels = self.class_levels or ({name: int(level) for name, level in written} if len(written) > 1 else {})
        return levels.get(class_name, int(self.level))
