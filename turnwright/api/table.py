"""Playing: commands in, the table out."""

import json
from typing import cast

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.play.live.drawing import snapshot_for
from campaign.play.live.snapshots import ViewerSnapshot
from campaign.play.live.streams import stream_to_program
from campaign.play.services import perform
from rules.view.public_table import PublicTable, public_table
from turnwright.api.base import CampaignRoute
from turnwright.api.command_schema import AnyCommand
from turnwright.api.responses import FAILS, AwaitsApproval, CommandReply


@extend_schema(tags=["Play"])
class Commands(CampaignRoute):
    @extend_schema(
        summary="Send a command", request=AnyCommand, responses={200: CommandReply, 202: AwaitsApproval, **FAILS}
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        reply = perform(self.campaign, self.user, self.body())
        if reply.awaits_approval:
            return AwaitsApproval(**vars(reply), prompt=reply.result["prompt"]).response(202)
        return CommandReply.model_validate(reply).response()


@extend_schema(tags=["Play"])
class Table(CampaignRoute):
    @extend_schema(summary="The table, as you may see it", responses={200: PublicTable, **FAILS})
    def get(self, request: Request, campaign_id: str) -> Response:
        snapshot = snapshot_for(self.campaign, self.member)
        return Response(public_table(snapshot.picture, snapshot.revision))


@extend_schema(tags=["Play"])
class Stream(CampaignRoute):
    @extend_schema(summary="Follow the table", responses={(200, "text/event-stream"): str, **FAILS})
    def get(self, request: Request, campaign_id: str) -> HttpResponse:
        """Server-sent events: your whole table as `data` and its revision as `id`, at once and after every change."""
        return stream_to_program(request._request, self.member, cast(str, request.auth), _as_json)


def _as_json(snapshot: ViewerSnapshot) -> str:
    return json.dumps(public_table(snapshot.picture, snapshot.revision), separators=(",", ":"))
