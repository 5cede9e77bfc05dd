"""The borrowed power."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from rules.fields import AnyCase, Model, Name, Phrase, Whole, Words, lower_case, plain_text
from rules.sheet import AttackKind, Usage

LONGEST_LINE = 3000

_SHORT_FORMS = {"fort": "fortitude", "ref": "reflex", "strength": "str", "dexterity": "dex", "constitution": "con"}
_SHORT_FORMS |= {"intelligence": "int", "wisdom": "wis", "charisma": "cha"}


def _usual_word(value: Any) -> Any:
    word = lower_case(value)
    return _SHORT_FORMS.get(word, word) or None if isinstance(word, str) else word


def _never_null(value: Any) -> Any:
    return "" if value is None else plain_text(value)


Line = Annotated[str, StringConstraints(max_length=LONGEST_LINE), BeforeValidator(_never_null)]
Label = Annotated[Phrase, BeforeValidator(_never_null)]
Defense = Annotated[Literal["ac", "fortitude", "reflex", "will"] | None, BeforeValidator(_usual_word)]
Ability = Annotated[Literal["str", "dex", "con", "int", "wis", "cha"] | None, BeforeValidator(_usual_word)]
Cost = Annotated[Literal["standard", "move", "minor", "immediate", "opportunity", "free", "none"], AnyCase]


class Template(Model):
    name: Name
    class_name: Label = Field("", alias="class", description="For a paragon path, its parent class.")
    path: Label = ""
    level: Annotated[int, Field(ge=1, le=30), Whole] = 1
    usage: Usage = "encounter"
    category: Annotated[Label, AnyCase] = Field("", description="`attack`, `utility` or `feature`.")
    power_source: Label = Field("", description="Needed only for a class that Turnwright does not know.")
    role: Label = Field("", description="Needed only for a class that Turnwright does not know.")
    keywords: Words = []
    cost: Cost = "standard"
    kind: AttackKind = "melee"
    versus: Defense = Field(None, description="Default: `ac`, if the power has a hit line.")
    attack_ability: Ability = None
    hit: Line = ""
    miss: Line = ""
    effect: Line = ""
    notes: Line = Field("", description="Its range, targets and requirements, which are shown as they are.")

    @property
    def defense(self) -> str | None:
        """None for a power with no attack roll of its own."""
        return self.versus or ("ac" if self.hit else None)

    @property
    def rolls_to_hit(self) -> bool:
        """At once, or in an attack that its effect grants."""
        return self.defense is not None or " vs" in self.effect

    @property
    def unfit(self) -> str | None:
        is_attack = self.category == "attack" or (self.category != "utility" and self.defense is not None)
        if self.usage != "encounter":
            return f"Only encounter attack powers can be improvised, and this one is {self.usage}."
        return None if is_attack else "Only encounter attack powers can be improvised, and this one is not an attack."
