"""The grid under an attack or a forced save: each target's roll and conditions, and what a hit or a miss gives."""

from django.http import QueryDict

from combat.forms.effects import lasting, read_effect
from combat.forms.fields import Body, put
from combat.forms.rolls import read_roll
from rules import Malformed
from rules.system import System


def read_grid(command: Body, form: QueryDict, system: System) -> None:
    def effects(typed: str) -> list[Body]:
        return [lasting(read_effect(typed, system), form.get("until", "usual"), system)]

    for name, value in form.items():
        column, _, key = name.partition("/")
        if not key or not (typed := str(value).strip()):
            continue
        if column == "roll":
            roll = read_roll(typed, is_total=form.get("roll_is") == "total")
            if "dice" in roll:
                raise Malformed("Type one number for each target’s roll.")
            for field, number in roll.items():
                put(command, f"each.{key}.{field}", number)
        elif column == "conditions":
            put(command, f"each.{key}.effects", effects(typed))
        elif column == "gives":
            command[key] = effects(typed)
    if command.get("type") == "saving_throw" and isinstance(condition := command.get("condition"), str):
        # The condition that is picked from the list lasts as long as those that are typed.
        del command["condition"]
        command["effects"] = [*command.get("effects", []), *effects(condition)]
