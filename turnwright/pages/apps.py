from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "turnwright.pages"
