"""A form that was opened before someone else changed things never undoes their change unseen."""

import json
from hashlib import blake2b
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.safestring import SafeString

CHANGED = "Things have changed since this page was opened, so nothing was done. Check it, and send it again if need be."
_BASIS = "*"


def fingerprint(*values: object) -> str:
    return blake2b(json.dumps(values, sort_keys=True).encode(), digest_size=8).hexdigest()


class GuardedForm(forms.Form):
    """Its initial values are what is saved now, and `{{ form.seen }}` in the page records what they were then.

    A field that the person left alone takes what is saved now. One that both changed is refused once, with both values.
    """

    is_out_of_date = False
    merges_itself: tuple[str, ...] = ()
    """Fields that the form combines in a finer way, such as line by line."""

    def rests_on(self) -> object:
        """Whatever else the person goes by, as JSON. The form is refused once if that has changed."""
        return None

    def seen(self) -> SafeString:
        marks = json.dumps(self._marks(), separators=(",", ":"))
        return forms.HiddenInput().render(self.add_prefix("seen"), marks)

    def full_clean(self) -> None:
        objections = self._catch_up() if self.is_bound else {}
        self.is_out_of_date = bool(objections)
        super().full_clean()
        for name, objection in objections.items():
            self.add_error(name, objection)

    def _marks(self) -> dict[str, str]:
        fields = [field for field in self.visible_fields() if field.name not in self.merges_itself]
        marks = {field.name: fingerprint(_saved(field)) for field in fields}
        return marks | {_BASIS: fingerprint(self.rests_on())}

    def _catch_up(self) -> dict[str | None, str]:
        then = _read_marks(self.data.get(self.add_prefix("seen"), ""))
        moved = [name for name, mark in self._marks().items() if then.get(name, mark) != mark]
        if not moved:
            return {}
        self.data = data = MultiValueDict(dict(self.data.lists()))  # type: ignore[attr-defined]
        objections: dict[str | None, str] = {None: CHANGED} if _BASIS in moved else {}
        for field in (self[name] for name in moved if name != _BASIS):
            sent, saved = _as_text(field, field.data), _saved(field)
            if fingerprint(sent) == then[field.name]:
                data.setlist(field.html_name, saved)
            elif sent != saved:
                theirs = _in_words(field, saved)
                objections[field.name] = f"Someone changed this to {theirs} meanwhile. Send it again to use yours."
        return objections


def _read_marks(sent: str) -> dict[str, Any]:
    """A page from before an upgrade has none."""
    try:
        return dict(json.loads(sent))
    except (ValueError, TypeError, RecursionError):
        return {}


def _saved(field: forms.BoundField) -> list[str]:
    return _as_text(field, field.field.prepare_value(field.initial))


def _as_text(field: forms.BoundField, value: Any) -> list[str]:
    """As a browser would send it."""
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(value) or ""
    texts = (each.replace("\r\n", "\n").strip() for each in (shown if isinstance(shown, list) else [shown]))
    return sorted(filter(None, texts))


def _in_words(field: forms.BoundField, texts: list[str]) -> str:
    labels = {str(value): label for value, label in getattr(field.field, "choices", [])}
    return ", ".join(f"“{labels.get(text, text)}”" for text in texts) or "nothing"
