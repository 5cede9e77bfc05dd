"""A campaign's own rules, as the documents that the workshop downloads."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from rules.workshop.checking import MAX_BYTES, read_file
from turnwright.api.base import CampaignRoute
from turnwright.api.responses import FAILS, Created
from turnwright.pages.workshop import services
from turnwright.pages.workshop.shelf import document_of

DOCUMENT = OpenApiTypes.OBJECT


@extend_schema(tags=["House rules"])
class OwnRules(CampaignRoute):
    @extend_schema(summary="Add a rule from a workshop file (GM)", request=DOCUMENT, responses={201: Created, **FAILS})
    def post(self, request: Request, campaign_id: str) -> Response:
        self.require_gm()
        return Created(id=services.add_rule(self.member, read_file(self.raw_body(MAX_BYTES))).rule_id).response(201)


@extend_schema(tags=["House rules"])
class OwnRule(CampaignRoute):
    @extend_schema(summary="The file of an own rule or a recipe (GM)", responses={200: DOCUMENT, **FAILS})
    def get(self, request: Request, campaign_id: str, rule_id: str) -> Response:
        self.require_gm()
        return Response(document_of(self.campaign, rule_id).stored())

    @extend_schema(summary="Replace an own rule (GM)", request=DOCUMENT, responses={200: DOCUMENT, **FAILS})
    def put(self, request: Request, campaign_id: str, rule_id: str) -> Response:
        self.require_gm()
        return Response(services.edit_rule(self.member, rule_id, read_file(self.raw_body(MAX_BYTES))).document)

    @extend_schema(summary="Delete an own rule (GM)", responses={204: None, **FAILS})
    def delete(self, request: Request, campaign_id: str, rule_id: str) -> Response:
        self.require_gm()
        services.delete_rule(self.member, rule_id)
        return Response(status=204)
