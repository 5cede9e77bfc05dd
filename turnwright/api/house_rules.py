"""Which optional rule applies to whom."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.houserules.services import find_rule, rules_on_offer, setting_of, settings_of
from campaign.play.house_rules import set_rule
from rules import RuleSetting
from turnwright.api.base import CampaignRoute
from turnwright.api.responses import FAILS, Rule, RuleList


@extend_schema(tags=["House rules"])
class Rules(CampaignRoute):
    @extend_schema(
        operation_id="campaigns_rules_list", summary="The rules on offer (GM)", responses={200: RuleList, **FAILS}
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        self.require_gm()
        settings = settings_of(self.campaign)
        results = [
            Rule(
                id=rule.id,
                title=rule.title,
                summary=rule.summary,
                credit=rule.credit,
                options_schema=rule.options.model_json_schema(),
                setting=settings.get(rule.id, RuleSetting()),
            )
            for rule in rules_on_offer(self.campaign)
        ]
        return RuleList(results=results).response()


@extend_schema(tags=["House rules"])
class Setting(CampaignRoute):
    @extend_schema(summary="Whom a rule applies to (GM)", responses={200: RuleSetting, **FAILS})
    def get(self, request: Request, campaign_id: str, rule_id: str) -> Response:
        self.require_gm()
        return Response(setting_of(self.campaign, find_rule(self.campaign, rule_id)).model_dump(mode="json"))

    @extend_schema(summary="Replace a rule’s setting (GM)", request=RuleSetting, responses={200: RuleSetting, **FAILS})
    def put(self, request: Request, campaign_id: str, rule_id: str) -> Response:
        self.require_gm()
        return Response(set_rule(self.campaign, self.user, rule_id, self.body()).model_dump(mode="json"))
