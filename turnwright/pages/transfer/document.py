"""The export's format."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, FailFast, Field, StringConstraints

from campaign.accounts.time_zones import known_zones
from campaign.characters.roster import MAX_CHARACTERS
from rules import RuleSetting, Sheet
from rules.events import Event
from rules.fields import Model, Name, Phrase, Word
from rules.state import FORMAT_VERSION

FORMAT = "turnwright-campaign"
MAX_BYTES = 200_000_000


def _known_zone(name: str) -> str:
    if name not in known_zones():
        raise ValueError("There is no such time zone")
    return name


def _believable(moment: Any) -> Any:
    if not 1900 < moment.year < 9000:
        raise ValueError("That date is out of range")
    return moment


Key = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Number = Annotated[int, Field(ge=0, le=2_000_000_000)]
Quantity = Annotated[int, Field(ge=-(2**53), le=2**53)]
Moment = Annotated[AwareDatetime, AfterValidator(_believable)]


class ExportedCampaign(Model):
    name: Name
    system: Word
    edition: Phrase
    units: Literal["feet", "metres"]
    approve_players: bool
    open_rolls: bool
    automatic_riders: bool = True
    time_zone: Annotated[str, AfterValidator(_known_zone)]
    next_game: Moment | None


class ExportedCharacter(Model):
    id: Key
    sheet: Sheet
    imported_as: Annotated[str, StringConstraints(max_length=120)] = ""


class PatchStep(Model):
    """JSON Patch, without the operations that can multiply a document's size."""

    op: Literal["add", "remove", "replace"]
    path: Annotated[str, StringConstraints(pattern="^/")]
    value: Any = None


class ExportedEntry(Model):
    revision: Number
    kind: Literal["command", "note", "undo"]
    standing: Literal["counts", "undone", "replaced"]
    at: Moment
    session: Number | None
    sender_name: Phrase
    sender_is_gm: bool
    sender_characters: list[Key]
    command: dict[str, Any]
    events: Annotated[list[Event], FailFast()]
    dice: list[tuple[Number, Number]]
    reverse_patch: Annotated[list[PatchStep], FailFast()]
    format_version: Annotated[int, Field(ge=1, le=1000)]
    replaces: Number | None


class ExportedLine(Model):
    entry: Number
    audience: Literal["all", "gm"]
    character: Key
    resource: str
    change: Quantity
    balance: Quantity
    reason: str
    session: Number | None
    game_date: str = ""


class ExportedSession(Model):
    number: Number
    opening: Number
    closing: Number | None


class Export(Model):
    """Log entries are referred to by their revision."""

    format: Literal["turnwright-campaign"]
    version: Annotated[int, Field(ge=FORMAT_VERSION, le=FORMAT_VERSION)]
    campaign: ExportedCampaign
    revision: Number
    table: dict[str, Any]
    characters: Annotated[list[ExportedCharacter], Field(max_length=MAX_CHARACTERS)]
    copied_sheets: dict[Key, Sheet]
    rules: dict[Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,120}$")], RuleSetting]
    # Without `FailFast`, a million faulty rows would make ten million errors.
    log: Annotated[list[ExportedEntry], FailFast()]
    ledger: Annotated[list[ExportedLine], FailFast()]
    sessions: Annotated[list[ExportedSession], FailFast()]
    parts: dict[str, Any] = Field(
        description="Home-made rules, the bestiary and library, prepared encounters, portraits and the journal."
    )
