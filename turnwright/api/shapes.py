"""What the routes answer. Replies are built through these, so the schema cannot drift from them."""

from datetime import datetime
from typing import Any, Literal

from drf_spectacular.utils import OpenApiResponse
from pydantic import BaseModel, ConfigDict, Field
from rest_framework.response import Response

from rules import RuleSetting
from rules.numbers import Explained


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    def response(self, status: int = 200) -> Response:
        return Response(self.model_dump(mode="json"), status)


class Failure(Shape):
    code: str
    message: str = Field(description="Fit to show a player.")


FAILS = {"default": OpenApiResponse(Failure, "A request that fails changes nothing.")}


class Created(Shape):
    id: str


class CampaignSummary(Shape):
    id: str
    name: str
    system: str
    edition: str
    role: Literal["gm", "player"]


class CampaignList(Shape):
    results: list[CampaignSummary]
    next: str | None


class InvitationCode(Shape):
    code: str


class Joined(Shape):
    campaign: str
    character: str | None


class Event(Shape):
    type: str
    text: str
    data: dict[str, Any]
    numbers: list[Explained] = Field(description="How each number was made.")
    announce: bool


class CommandReply(Shape):
    revision: int
    entry: str = Field(description="The id of its log entry.")
    result: dict[str, Any]
    events: list[Event]


class AwaitsApproval(CommandReply):
    prompt: str = Field(description="Nothing is done until the GM answers this prompt.")


class LogEntry(Shape):
    id: str
    revision: int
    kind: Literal["command", "note", "undo"]
    standing: Literal["counts", "undone", "replaced"]
    at: datetime
    session: int | None
    sender: str
    text: str
    events: list[Event]
    command: dict[str, Any] | None = Field(description="For the GM only.")
    dice: list[tuple[int, int]] | None = Field(description="Sides and face of each die. For the GM only.")
    can_undo: bool


class LogPage(Shape):
    results: list[LogEntry]
    next: str | None


class LedgerLine(Shape):
    character: str
    resource: str
    change: int
    balance: int
    reason: str
    session: int | None
    entry: str
    at: datetime
    game_date: str = Field(description="In words. Empty on a line from before the clock.")


class LedgerPage(Shape):
    results: list[LedgerLine]
    next: str | None


class Session(Shape):
    number: int
    started: datetime
    ended: datetime | None
    game_dates: str = Field(description="From when to when it ran in the game, in words.")


class SessionPage(Shape):
    results: list[Session]
    next: str | None


class SessionWithRecap(Session):
    recap: str = Field(description="Markdown.")


class Rule(Shape):
    id: str
    title: str
    summary: str
    credit: str
    options_schema: dict[str, Any] = Field(description="A JSON Schema.")
    setting: RuleSetting


class RuleList(Shape):
    results: list[Rule]
    next: None = None
