from django.apps import AppConfig


class HomebrewConfig(AppConfig):
    name = "campaign.homebrew"
