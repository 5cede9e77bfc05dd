"""Campaigns, their characters and invitations."""

from typing import Annotated

from django.db import transaction
from drf_spectacular.utils import extend_schema
from pydantic import BeforeValidator, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts.founding import create_campaign
from campaign.accounts.guesses import rationed
from campaign.characters.roster import find_character
from campaign.models import Membership
from campaign.play.services import note
from rules import Sheet
from rules.fields import Id, Model, Name, Phrase, Word
from turnwright.api.base import CampaignRoute, Route
from turnwright.api.paging import PAGING, page_of
from turnwright.api.responses import FAILS, CampaignList, CampaignSummary, Created, InvitationCode, Joined
from turnwright.pages.characters.services import add_character, change_sheet, sheet_for
from turnwright.pages.members.invitations import accept, invite_to_character


class NewCampaign(Model):
    name: Name
    system: Word = Field(description="`dnd4e`, `dnd5e` or `pf2e`.")
    edition: Annotated[Phrase, BeforeValidator(lambda year: str(year or ""))] = Field(
        "", description="For 5e: `2014`, the default, or `2024`."
    )


class NewInvitation(Model):
    character: Id


@extend_schema(tags=["Campaigns"])
class Campaigns(Route):
    @extend_schema(summary="List your campaigns", parameters=PAGING, responses={200: CampaignList, **FAILS})
    def get(self, request: Request) -> Response:
        members, more = page_of(request, Membership.objects.filter(user=self.user).select_related("campaign"), "id")
        results = [CampaignSummary.model_validate({**vars(each.campaign), "role": each.role}) for each in members]
        return CampaignList(results=results, next=more).response()

    @extend_schema(summary="Start a campaign as its GM", request=NewCampaign, responses={201: Created, **FAILS})
    def post(self, request: Request) -> Response:
        new = self.body_as(NewCampaign)
        return Created(id=create_campaign(self.user, new.name, new.system, new.edition).pk).response(201)


@extend_schema(tags=["Campaigns"])
class Characters(CampaignRoute):
    @extend_schema(summary="Add a character (GM)", request=Sheet, responses={201: Created, **FAILS})
    def post(self, request: Request, campaign_id: str) -> Response:
        self.require_gm()
        character = add_character(self.member, self.body_as(Sheet))
        return Created(id=character.creature_id).response(201)


@extend_schema(tags=["Campaigns"])
class CharacterSheet(CampaignRoute):
    @extend_schema(summary="Read a character’s sheet", responses={200: Sheet, **FAILS})
    def get(self, request: Request, campaign_id: str, character_id: str) -> Response:
        character = find_character(self.campaign, character_id)
        return Response(sheet_for(self.member, character).model_dump(mode="json"))

    @extend_schema(summary="Replace a sheet (GM or its player)", request=Sheet, responses={200: Sheet, **FAILS})
    def put(self, request: Request, campaign_id: str, character_id: str) -> Response:
        character = find_character(self.campaign, character_id)
        change_sheet(self.member, character, sheet := self.body_as(Sheet))
        return Response(sheet.model_dump(mode="json"))


@extend_schema(tags=["Campaigns"])
class Invitations(CampaignRoute):
    @extend_schema(summary="Invite a player (GM)", request=NewInvitation, responses={201: InvitationCode, **FAILS})
    def post(self, request: Request, campaign_id: str) -> Response:
        self.require_gm()
        character = find_character(self.campaign, self.body_as(NewInvitation).character)
        return InvitationCode(code=invite_to_character(self.campaign, character)).response(201)


@extend_schema(tags=["Campaigns"])
class Acceptance(Route):
    @extend_schema(summary="Accept an invitation", request=None, responses={200: Joined, **FAILS})
    def post(self, request: Request, code: str) -> Response:
        with rationed(request._request, code), transaction.atomic():
            welcome = accept(code, self.user)
            note(welcome.member.campaign, self.user, welcome.announcement)
        character = welcome.character.creature_id if welcome.character else None
        return Joined(campaign=welcome.member.campaign_id, character=character).response()
