"""Campaigns, their characters and invitations."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.characters.roster import check_may_edit, create_character, find_character, update_character
from campaign.founding import create_campaign
from campaign.models import Membership
from campaign.pages.api.base import CampaignRoute, Route
from campaign.pages.api.paging import PAGING, page_of
from campaign.pages.api.shapes import FAILS, CampaignList, CampaignSummary, Created, InvitationCode, Joined
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules import Sheet
from rules.fields import Id, Model, Name, Phrase, Word


class NewCampaign(Model):
    name: Name
    system: Word = Field(description="`dnd4e`, `dnd5e` or `pf2e`.")
    edition: Phrase = Field("", description="For 5e: `2014`, the default, or `2024`.")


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
        sheet = self.body_as(Sheet)
        with transaction.atomic():
            lock_table(self.campaign)
            character = create_character(self.campaign, sheet)
            note(self.campaign, self.user, f"{sheet.name} joins the party.")
        return Created(id=character.creature_id).response(201)


@extend_schema(tags=["Campaigns"])
class CharacterSheet(CampaignRoute):
    @extend_schema(summary="Read a character’s sheet (GM or its player)", responses={200: Sheet, **FAILS})
    def get(self, request: Request, campaign_id: str, character_id: str) -> Response:
        character = find_character(self.campaign, character_id)
        check_may_edit(self.member, character)
        return Response(character.read_sheet().model_dump(mode="json"))

    @extend_schema(summary="Replace a sheet (GM or its player)", request=Sheet, responses={200: Sheet, **FAILS})
    def put(self, request: Request, campaign_id: str, character_id: str) -> Response:
        character = find_character(self.campaign, character_id)
        check_may_edit(self.member, character)
        sheet = self.body_as(Sheet)
        with transaction.atomic():
            note(self.campaign, self.user, f"{sheet.name}’s sheet was changed.")
            update_character(character, sheet)
        return Response(sheet.model_dump(mode="json"))


@extend_schema(tags=["Campaigns"])
class Invitations(CampaignRoute):
    @extend_schema(summary="Invite a player (GM)", request=NewInvitation, responses={201: InvitationCode, **FAILS})
    def post(self, request: Request, campaign_id: str) -> Response:
        from campaign.invitations import invite_to_character

        self.require_gm()
        character = find_character(self.campaign, self.body_as(NewInvitation).character)
        return InvitationCode(code=invite_to_character(self.campaign, character)).response(201)


@extend_schema(tags=["Campaigns"])
class Acceptance(Route):
    @extend_schema(summary="Accept an invitation", request=None, responses={200: Joined, **FAILS})
    def post(self, request: Request, code: str) -> Response:
        from campaign.guesses import rationed
        from campaign.invitations import accept

        with rationed(request._request, code), transaction.atomic():
            welcome = accept(code, self.user)
            note(welcome.member.campaign, self.user, welcome.announcement)
        character = welcome.character.creature_id if welcome.character else None
        return Joined(campaign=welcome.member.campaign_id, character=character).response()
