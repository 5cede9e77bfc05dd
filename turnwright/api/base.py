"""What all routes share: who is calling, and how a body is read."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.core.exceptions import RequestDataTooBig
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework.authentication import BaseAuthentication
from rest_framework.parsers import JSONParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from campaign.access import membership_of
from campaign.accounts.tokens import user_of_token
from campaign.models import Membership, User
from campaign.play.bodies import read_json, storable
from rules import Malformed, NotYours
from rules.errors import validate
from rules.fields import Model
from turnwright.api.errors import answer_failure

MAX_BODY_BYTES = 2_500_000

M = TypeVar("M", bound=Model)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case [scheme, token] if scheme.lower() == "bearer" and (user := user_of_token(token)):
                return user, token
        return None


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Route(APIView):
    authentication_classes = [BearerToken]
    permission_classes = [IsAuthenticated]
    parser_classes = [JSONParser]
    renderer_classes = [JSONRenderer]
    metadata_class = None

    def get_exception_handler(self) -> Callable[..., Any]:
        return answer_failure

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """DRF would answer `Accept: text/event-stream` with 406."""
        return JSONRenderer(), JSONRenderer.media_type

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def raw_body(self, limit: int = MAX_BODY_BYTES) -> bytes:
        body: bytes = self.request.read(limit + 1)
        if len(body) > limit:
            raise RequestDataTooBig(f"That is too large. The limit is {limit / 1e6:g} MB.")
        return body

    def body(self) -> dict[str, Any]:
        """JSON, whatever its Content-Type says: `curl -d` calls everything a form."""
        body = storable(read_json(self.raw_body()))
        if not isinstance(body, dict):
            raise Malformed("The body must be a JSON object.")
        return body

    def body_as(self, model: type[M]) -> M:
        return validate(model, self.body())


class CampaignRoute(Route):
    member: Membership

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = membership_of(self.user, kwargs["campaign_id"])
        self.campaign = self.member.campaign

    def require_gm(self) -> None:
        if not self.member.is_gm:
            raise NotYours("Only the GM can do that.")
