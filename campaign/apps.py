from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_migrate


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.accounts.sessions import renew
        from campaign.backups.upgrading import snapshot_before

        user_logged_in.connect(renew)
        pre_migrate.connect(snapshot_before, sender=self)
