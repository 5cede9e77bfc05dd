"""A rule's form, made from its declaration."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from pydantic import BaseModel

from campaign.web.model_forms import PydanticForm
from campaign.web.old_pages import GuardedForm
from rules import OptionalRule, RuleSetting
from rules.state import Override
from turnwright.pages.gm_admin.grid import Cell

APPLIES_TO = {"nobody": "Nobody", "chosen": "Chosen", "party": "The party", "everyone": "Everyone"}


class WhomForm(GuardedForm):
    choice = forms.ChoiceField(
        label="Applies to",
        choices=APPLIES_TO,
        help_text="“Everyone” includes foes. “Chosen” is those that you switch on, in the grid or the bestiary.",
    )


class SwitchForm(GuardedForm):
    def __init__(self, cell: Cell, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"choice": cell.choice})
        choices = {"inherit": f"As the row says ({'on' if cell.inherits_on else 'off'})", "on": "On", "off": "Off"}
        self.fields["choice"] = forms.ChoiceField(label=f"For {cell.creature.name}", choices=choices)


def options_form(
    rule: OptionalRule[Any], setting: RuleSetting, creature_id: str, data: Mapping[str, Any] | None
) -> PydanticForm[Any]:
    common: dict[str, Any] = {"only": list(_paths(rule.options)), "prefix": "option"}
    if not creature_id:
        return PydanticForm(rule.options, data, values=setting.options, **common)
    own = setting.characters.get(creature_id, Override()).options
    inherited = rule.read_options(setting.options).model_dump(mode="json")
    return PydanticForm(rule.options, data, values=own, inherited=inherited, **common)


def _paths(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from (f"{field.alias or name}__{inner}" for inner in _paths(field.annotation))
        else:
            yield field.alias or name
