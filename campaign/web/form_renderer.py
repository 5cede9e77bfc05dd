"""No label ends in a colon."""

from typing import Any

from django.forms import BoundField
from django.forms.renderers import DjangoTemplates


class _BoundField(BoundField):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.field.label_suffix = ""


class FormRenderer(DjangoTemplates):
    bound_field_class = _BoundField
