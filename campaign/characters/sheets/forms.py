"""The forms for a sheet, a power and a trait."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.models import stored
from campaign.characters.sheets import fields
from campaign.characters.sheets.layouts import power_layout, sheet_layout
from campaign.characters.sheets.words import costs_of, usages_of, words_of
from campaign.models import Campaign
from campaign.web.model_forms import M, PydanticForm, Schema
from campaign.web.typed_fields import LinesField, NumberField, PairsField
from rules import Power, Sheet
from rules.engine.catalogue import systems
from rules.sheet import ABILITIES, Trait
from rules.sheet_style import Section

_WIDE = {"name", "skills", "keywords", "damage", "resistances", "vulnerabilities", "immunities", "recharge_when"}
_WIDE |= {"range", "target", "trigger", "legendary_actions", "legendary_resistances", "regeneration_stopped_by"}
_WIDE |= {"class_levels"}
_HINTS = {
    "role": "Leave empty for the class’s usual one.",
    "skills": "Totals, as in athletics +5, stealth +2.",
    "resistances": "As in fire 5, cold 10.",
    "vulnerabilities": "As in radiant 5.",
    "immunities": "Damage types and conditions, with commas.",
    "features": "One on each line.",
    "hit_dice": "As in 3d10 + 2d6.",
    "hp_dice": "For rolled hit points.",
    "spell_slots": "From the first level up: 4, 3, 2.",
    "proficient_saves": "As in Str, Con.",
    "xp": "If not the usual value.",
    "action_points": "If not the usual for its rank.",
    "regeneration_stopped_by": "Damage types.",
    "damage": "As in 2d6+3 fire, 1d6 poison.",
    "keywords": "With commas, as in weapon, fire.",
    "slot": "0 for a cantrip.",
    "category": "Attack, utility or feature.",
    "class_levels": "Only with several classes, as in warlock 2, wizard 5.",
    "shield_bonus": "1 for a buckler.",
}


def speed_unit(campaign: Campaign) -> str:
    return "squares" if systems()[campaign.system].speeds_in_squares else campaign.units


class SectionedForm(PydanticForm[M]):
    def __init__(
        self, model: type[M], data: QueryDict | None, system: str, layout: list[Section], values: Mapping[str, Any]
    ) -> None:
        self.system, self.layout, self.words = system, layout, words_of(system)
        super().__init__(model, data, values=values, only=[name for section in layout for name in section.names])

    def own_field(self, name: str) -> forms.Field | None:
        return None

    def field_for(self, name: str, schema: Schema) -> forms.Field:
        field = self.own_field(name) or super().field_for(name, schema)
        field.label = self.words.get(name) or field.label or name.replace("_", " ").capitalize()
        hints = {**_HINTS, **systems()[self.system].sheets.hints}
        field.help_text = field.help_text if name == "speeds" else hints.get(name, "")
        return field

    def sections(self) -> Iterator[dict[str, Any]]:
        for section in self.layout:
            yield {
                "title": section.title,
                "folded": section.folded,
                "open": any(name in self.errors for name in section.names),
                "boxes": [(self[name], self._width(name)) for name in section.names],
            }

    def _width(self, name: str) -> str:
        if name in _WIDE:
            return "wide"
        return "full" if isinstance(self.fields[name].widget, forms.Textarea) else "narrow"


class SheetForm(SectionedForm[Sheet]):
    def __init__(self, data: QueryDict | None, campaign: Campaign, sheet: Sheet | None, *, is_character: bool) -> None:
        self.unit, self.is_character = speed_unit(campaign), is_character
        layout = sheet_layout(campaign.system, is_character=is_character)
        super().__init__(Sheet, data, campaign.system, layout, stored(sheet) if sheet else {})
        if "skills__perception" in self.fields and (skills := self.initial["skills"]):
            others = {skill: bonus for skill, bonus in skills.items() if skill != "perception"}
            self.initial["skills"] = self.fields["skills"].initial = others
        if not is_character:
            level = self.fields["level"]
            level.label, level.help_text = self.words["creature_level"], "Without it, no XP is counted."
            level.widget.attrs.pop("placeholder", None)
            self.initial["level"] = level.initial = sheet.level if sheet and not sheet.unrated else None
            if "role" in self.fields:
                self.fields["role"].help_text = ""

    def field_for(self, name: str, schema: Schema) -> forms.Field:
        field = super().field_for(name, schema)
        if name.startswith("defenses__") and isinstance(field, NumberField):
            field.signed = False
            field.widget.attrs.update(placeholder="10", inputmode="numeric")
        return field

    def own_field(self, name: str) -> forms.Field | None:
        if name.startswith("abilities__"):
            return fields.ModifierField(signed=True)
        flags = not systems()[self.system].sheets.resistances_have_amounts
        return {
            "level": fields.LevelField(whole=False),
            "speeds": fields.SpeedsField(unit=self.unit, help_text=f"In {self.unit}."),
            "skills": PairsField(signed=True, example="athletics +5"),
            "resistances": PairsField(flags=flags),
            "vulnerabilities": PairsField(flags=flags),
            "proficient_saves": fields.AbilitiesField(),
            "class_levels": PairsField(example="warlock 2"),
            "hit_dice": fields.HitDiceField(),
            "spell_slots": fields.SlotsField(),
            "features": LinesField(),
        }.get(name)

    def clean(self) -> dict[str, Any]:
        # Perception has a box of its own, and is stored among the skills.
        if (perception := self.cleaned_data.get("skills__perception")) is not None and "skills" in self.cleaned_data:
            self.cleaned_data["skills"] = {**(self.cleaned_data["skills"] or {}), "perception": perception}
        self.values["unrated"] = not self.is_character and self.cleaned_data.get("level") is None
        return super().clean()


class PowerForm(SectionedForm[Power]):
    def __init__(self, data: QueryDict | None, system: str, power: Power | None) -> None:
        values = stored(power) if power else {}
        if power and power.attack:
            values["attack"] = power.attack.model_dump()
        values.setdefault("cost", systems()[system].main_action)
        super().__init__(Power, data, system, power_layout(system), values)
        if not (power and power.attack) and "attack__versus" in self.fields:
            self.initial["attack__versus"] = ""
        if system == "pf2e" and not (power and power.save):
            self.initial["save__on_success"] = "half"  # Nearly every save against damage is a basic one.
        self.fields["attack__bonus"].widget.attrs.pop("placeholder", None)
        for name, field in self.fields.items():
            # An imported power can hold a value that this game's list lacks. Saving must not lose it.
            if isinstance(field, forms.ChoiceField) and (held := self.initial[name]) and not field.valid_value(held):
                field.choices = [*field.choices, (held, str(held).capitalize())]  # type: ignore[misc]

    def own_field(self, name: str) -> forms.Field | None:
        game = systems()[self.system]
        choices = {
            "usage": usages_of(self.system),
            "cost": costs_of(self.system),
            "attack__versus": {"": "No attack", **game.defenses},
            "attack_ability": {"": "None", **ABILITIES},
            "save__ability": {"": "None", **game.saves},
            "recharge": {"": "No roll", "6": "6", **{str(face): f"{face}–6" for face in (5, 4, 3, 2)}},
        }
        if name in choices:
            return forms.ChoiceField(choices=choices[name])
        return fields.DamageField() if name == "damage" else None

    def clean(self) -> dict[str, Any]:
        for part, deciding in (("attack", ("bonus", "versus")), ("save", ("ability", "dc"))):
            boxes = [name for name in self.cleaned_data if name.startswith(f"{part}__")]
            if boxes and all(self.cleaned_data.get(f"{part}__{name}") in (None, "") for name in deciding):
                self.cleaned_data.update(dict.fromkeys(boxes))
                self.values.pop(part, None)
        if self.cleaned_data.get("recharge") and self.cleaned_data.get("usage") == "at-will":
            self.cleaned_data["usage"] = "recharge"
        return super().clean()


class TraitForm(SectionedForm[Trait]):
    def __init__(self, data: QueryDict | None, system: str, trait: Trait | None) -> None:
        layout = [Section("The trait", ["name", "text"])]
        super().__init__(Trait, data, system, layout, trait.model_dump() if trait else {})
        self.fields["text"].label = "Description"
