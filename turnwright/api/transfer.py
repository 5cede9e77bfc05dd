"""A whole campaign, out and in."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from turnwright.api.base import CampaignRoute, Route
from turnwright.api.responses import FAILS, Created
from turnwright.pages.transfer.document import MAX_BYTES, Export
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign


@extend_schema(tags=["Campaigns"])
class Exports(CampaignRoute):
    @extend_schema(summary="Export the whole campaign (GM)", responses={200: Export, **FAILS})
    def get(self, request: Request, campaign_id: str) -> HttpResponse:
        """Accounts, invitations and other people's private journal entries are left out."""
        self.require_gm()
        return HttpResponse(export_campaign(self.member), content_type="application/json")


@extend_schema(tags=["Campaigns"])
class Imports(Route):
    @extend_schema(summary="Import an export as a new campaign", request=Export, responses={201: Created, **FAILS})
    def post(self, request: Request) -> Response:
        return Created(id=import_campaign(self.user, self.raw_body(MAX_BYTES)).pk).response(201)
