from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "campaign.characters"
