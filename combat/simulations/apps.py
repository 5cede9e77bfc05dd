from typing import Any

from django.apps import AppConfig

from campaign.hosting.signals import server_starting


class SimulationsConfig(AppConfig):
    name = "combat.simulations"

    def ready(self) -> None:
        server_starting.connect(self.fail_what_was_running)

    def fail_what_was_running(self, **kwargs: Any) -> None:
        from combat.simulations.models import Simulation

        Simulation.objects.fail_those_of_this_host()
