"""Django forms made from pydantic models, so that one definition validates both the page and the API."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, Generic, TypeVar

from django import forms
from django.utils.text import capfirst
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from campaign.web.old_pages import GuardedForm
from campaign.web.typed_fields import ListField, NumberField, PairsField, TypedField

M = TypeVar("M", bound=BaseModel)
Schema = dict[str, Any]

_EMPTY: tuple[object, ...] = (None, "", [], {})
_LONG_TEXT = 1000


class PydanticForm(GuardedForm, Generic[M]):
    """Edits `values`, the JSON form of a model. Once valid, `values` is what to store and `instance` is the model.

    `only` picks and orders the fields; `defenses__ac` reaches into a dictionary or a nested model. Values that
    have no field are kept, and a box left empty takes its value away. A field's label is its `title`.

    With `inherited`, the form overrides those values: every field can be left at “inherit”, and `values` holds
    only the ones that were not.
    """

    instance: M

    def __init__(
        self,
        model: type[M],
        data: Mapping[str, Any] | None = None,
        *,
        values: Mapping[str, Any] | None = None,
        inherited: Mapping[str, Any] | None = None,
        only: Iterable[str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.model, self.inherited = model, inherited
        self.values: dict[str, Any] = deepcopy(dict(values or {}))
        root = _schema_of(model)
        self.paths = {name: name.split("__") for name in (root["properties"] if only is None else only)}
        for name, path in self.paths.items():
            schema = _schema_at(root, path)
            if inherited is not None and (value := _value_at(inherited, path)) is not None:
                schema["default"] = value
            self.fields[name] = field = self.field_for(name, schema)
            field.required = inherited is None and name in root.get("required", ())
            value = _value_at(self.values, path)
            if isinstance(field.widget, forms.TextInput | forms.Textarea):
                if schema.get("default") not in _EMPTY:
                    field.widget.attrs.setdefault("placeholder", field.prepare_value(schema["default"]))
            elif value is None and inherited is None:
                value = schema.get("default")
            self.initial.setdefault(name, value)
            if isinstance(field, TypedField):
                field.initial = self.initial[name]

    def field_for(self, name: str, schema: Schema) -> forms.Field:
        words = name.rpartition("__")[2].replace("_", " ")
        title = schema.get("title", words)
        # pydantic makes up a title from the name when none is given, and capitalises every word of it.
        label = capfirst(words) if title in (words, words.title()) else title
        common = {"label": label, "help_text": schema.get("description", "").replace("`", "")}
        return _field(schema, common, overriding=self.inherited is not None)

    def clean(self) -> dict[str, Any]:
        for name, path in self.paths.items():
            if name in self.cleaned_data:
                value = self.cleaned_data[name]
                # No box ticked in a list is a choice, which must not fall back to the model's default.
                unticked = value == [] and self.inherited is None
                _put(self.values, path, None if value in _EMPTY and not unticked else value)
        try:
            self.instance = self.model.model_validate({**(self.inherited or {}), **self.values})
        except ValidationError as error:
            for fault in error.errors(include_url=False, include_input=False):
                self._report(fault)
        else:
            self.values = self.instance.model_dump(mode="json", by_alias=True, include=self._names_given())
        return self.cleaned_data

    def _names_given(self) -> set[str]:
        return {name for name, field in self.model.model_fields.items() if (field.alias or name) in self.values}

    def _report(self, fault: ErrorDetails) -> None:
        place = list(fault["loc"])
        name = next((name for name, path in self.paths.items() if place[: len(path)] == path), None)
        if name is None or name not in self.errors:
            message = fault["msg"].removeprefix("Value error, ").replace("Field required", "This is needed too")
            for subject in ("Input should", "String should", "List should", "Dictionary should"):
                message = message.replace(subject, "This should")
            self.add_error(name, message.rstrip(".") + ".")


def _field(schema: Schema, common: dict[str, Any], *, overriding: bool) -> forms.Field:
    kinds = {option.get("type") for option in schema.get("anyOf", [schema])}
    if kinds == {"boolean"} and not overriding and not schema.get("nullable"):
        return forms.BooleanField(**common)
    if kinds == {"boolean"} or "enum" in schema:
        options = {str(option): option for option in schema.get("enum", [True, False])}
        choices = [(key, _wording(option)) for key, option in options.items()]
        if overriding:
            choices.insert(0, ("", f"Inherit ({_wording(schema.get('default')).lower()})"))
        elif schema.get("default") is None:
            choices.insert(0, ("", "None"))
        return forms.TypedChoiceField(choices=choices, coerce=options.get, empty_value=None, **common)
    if kinds <= {"integer", "number"}:
        number = NumberField(whole=kinds == {"integer"}, signed=schema.get("minimum", 0) < -1, **common)
        if number.whole and schema.get("minimum", -1) >= 0:
            number.widget.attrs["inputmode"] = "numeric"
        return number
    if kinds == {"string"}:
        long = schema.get("maxLength", 0) > _LONG_TEXT
        return forms.CharField(widget=forms.Textarea(attrs={"rows": 2}) if long else None, **common)
    if kinds == {"array"} and "enum" in schema["items"]:
        options = {str(option): option for option in schema["items"]["enum"]}
        choices = [(key, _wording(option)) for key, option in options.items()]
        widget = forms.CheckboxSelectMultiple
        return forms.TypedMultipleChoiceField(choices=choices, coerce=options.get, widget=widget, **common)
    if kinds == {"array"} and "$ref" not in schema["items"]:
        return ListField(**common)
    if kinds == {"object"} and isinstance(entry := schema.get("additionalProperties"), dict):
        flags = any(option.get("type") == "boolean" for option in entry.get("anyOf", [entry]))
        return PairsField(flags=flags, signed=entry.get("minimum", 0) < 0, **common)
    raise TypeError(f"“{common['label']}” is too nested for one form field. Name its parts in `only`.")


def _wording(option: object) -> str:
    if isinstance(option, bool):
        return "Yes" if option else "No"
    return capfirst(str(option).replace("_", " "))


@cache
def _schema_of(model: type[BaseModel]) -> Schema:
    return model.model_json_schema()


def _schema_at(root: Schema, path: list[str]) -> Schema:
    schema = root
    for step in path:
        schema = dict(schema["properties"][step] if "properties" in schema else schema["additionalProperties"])
        if {"type": "null"} in (options := schema.get("anyOf", [])):
            options = [option for option in options if option != {"type": "null"}]
            del schema["anyOf"]
            schema |= {"nullable": True, **(options[0] if len(options) == 1 else {"anyOf": options})}
        if "$ref" in schema:
            schema = root["$defs"][schema.pop("$ref").rpartition("/")[2]] | schema
    return schema


def _value_at(values: Any, path: list[str]) -> Any:
    for step in path:
        values = (values or {}).get(step)
    return values


def _put(values: dict[str, Any], path: list[str], value: Any) -> None:
    """None takes the value away, and with it whatever held nothing else."""
    step, *rest = path
    if rest:
        inner = values.get(step) or {}
        _put(inner, rest, value)
        value = inner or None
    if value is None:
        values.pop(step, None)
    else:
        values[step] = value
