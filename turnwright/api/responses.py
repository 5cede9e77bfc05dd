"""What the routes answer. Replies are built through these, so the schema cannot drift from them."""

from datetime import datetime
from typing import Any, Literal

from drf_spectacular.utils import OpenApiResponse
from pydantic import BaseModel, ConfigDict, Field
from rest_framework.response import Response

from rules import RuleSetting
from rules.numbers import Explained


class ResponseBody(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    def response(self, status: int = 200) -> Response:
        return Response(self.model_dump(mode="json"), status)


class Failure(ResponseBody):
    code: str
    message: str = Field(description="Fit to show a player.")


FAILS = {"default": OpenApiResponse(Failure, "A request that fails changes nothing.")}


class Created(ResponseBody):
    id: str


class CampaignSummary(ResponseBody):
    id: str
    name: str
    system: str
    edition: str
    role: Literal["gm", "player"]


class CampaignList(ResponseBody):
    results: list[CampaignSummary]
    next: str | None


class InvitationCode(ResponseBody):
    code: str


class Joined(ResponseBody):
    campaign: str
    character: str | None


class Event(ResponseBody):
    type: str
    text: str
    data: dict[str, Any]
    numbers: list[Explained] = Field(description="How each number was made.")
    announce: bool


class CommandReply(ResponseBody):
    revision: int
    entry: str = Field(description="The id of its log entry.")
    result: dict[str, Any]
    events: list[Event]


class AwaitsApproval(CommandReply):
    prompt: str = Field(description="Nothing is done until the GM answers this prompt.")


class LogEntry(ResponseBody):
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


class LogPage(ResponseBody):
    results: list[LogEntry]
    next: str | None


class LedgerLine(ResponseBody):
    character: str
    resource: str
    change: int
    balance: int
    reason: str
    session: int | None
    entry: str
    at: datetime
    game_date: str = Field(description="In words. Empty on a line from before the clock.")


class LedgerPage(ResponseBody):
    results: list[LedgerLine]
    next: str | None


class Session(ResponseBody):
    number: int
    started: datetime
    ended: datetime | None
    game_dates: str = Field(description="From when to when it ran in the game, in words.")


class SessionPage(ResponseBody):
    results: list[Session]
    next: str | None


class SessionWithRecap(Session):
    recap: str = Field(description="Markdown.")


class Rule(ResponseBody):
    id: str
    title: str
    summary: str
    credit: str
    options_schema: dict[str, Any] = Field(description="A JSON Schema.")
    setting: RuleSetting


class RuleList(ResponseBody):
    results: list[Rule]
    next: None = None
