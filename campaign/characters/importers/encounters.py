"""An encounter that a file has prepared."""

from typing import Annotated

from pydantic import Field

from rules.core.foes.waves import MAX_IN_A_GROUP
from rules.fields import Model, Name
from rules.sheet import Sheet


class FoundGroup(Model):
    sheet: Sheet
    key: str
    """The file's own id for the creature."""
    count: Annotated[int, Field(ge=1, le=MAX_IN_A_GROUP)]
    hidden: bool


class FoundEncounter(Model):
    name: Name
    file_format: str
    groups: Annotated[list[FoundGroup], Field(max_length=60)]
