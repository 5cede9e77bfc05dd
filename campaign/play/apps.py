from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "campaign.play"

    def ready(self) -> None:
        from campaign.play.live import signals  # noqa: F401
