"""The log, the ledger and game sessions."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.play import ledger, log
from campaign.play.models import GameSession
from campaign.play.reading import load_rulebook, viewer_for
from rules import Unknown
from rules.fields import one_line
from turnwright.api.base import CampaignRoute
from turnwright.api.paging import PAGING, page_of
from turnwright.api.responses import FAILS, LedgerPage, LogPage, Session, SessionPage, SessionWithRecap
from turnwright.pages.books.recap import recap_for


@extend_schema(tags=["History"])
class Log(CampaignRoute):
    @extend_schema(summary="The log, newest first", parameters=PAGING, responses={200: LogPage, **FAILS})
    def get(self, request: Request, campaign_id: str) -> Response:
        viewer = viewer_for(self.member)
        entries, more = page_of(request, log.entries_for(self.campaign, viewer), "-revision")
        results = log.read_entries(entries, viewer, self.member, log.latest_revision(self.campaign))
        return LogPage.model_validate({"results": results, "next": more}).response()


@extend_schema(tags=["History"])
class Ledger(CampaignRoute):
    @extend_schema(
        summary="Changes to resources, oldest first",
        parameters=[OpenApiParameter("character", str), OpenApiParameter("resource", str), *PAGING],
        responses={200: LedgerPage, **FAILS},
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        """What was undone is left out. A counter that the party shares has one ledger, whoever is named."""
        viewer = viewer_for(self.member)
        character, resource = (one_line(request.query_params.get(name, "")) for name in ("character", "resource"))
        if any(
            each.shared and each.id == resource
            for rule in load_rulebook(self.campaign).rules
            for each in rule.resources
        ):
            character = ""
        lines, more = page_of(request, ledger.lines_for(self.campaign, viewer, character, resource), "id")
        return LedgerPage.model_validate({"results": ledger.read_lines(lines, viewer), "next": more}).response()


@extend_schema(tags=["History"])
class Sessions(CampaignRoute):
    @extend_schema(
        operation_id="campaigns_sessions_list",
        summary="Game sessions, oldest first",
        parameters=PAGING,
        responses={200: SessionPage, **FAILS},
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        sessions, more = page_of(request, GameSession.objects.filter(campaign=self.campaign).counting(), "number")
        return SessionPage.model_validate({"results": sessions, "next": more}).response()


@extend_schema(tags=["History"])
class SessionRecap(CampaignRoute):
    @extend_schema(summary="A session’s recap, as you may see it", responses={200: SessionWithRecap, **FAILS})
    def get(self, request: Request, campaign_id: str, number: int) -> Response:
        session = GameSession.objects.filter(campaign=self.campaign, number=number).counting().first()
        if session is None:
            raise Unknown("This campaign has had no such session.")
        recap = recap_for(self.campaign, viewer_for(self.member), number)
        return SessionWithRecap(**dict(Session.model_validate(session)), recap=recap).response()
