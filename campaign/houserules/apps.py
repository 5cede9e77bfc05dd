from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "campaign.houserules"
    verbose_name = "House rules"
