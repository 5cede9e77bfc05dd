from datetime import timedelta
from functools import cached_property
from socket import gethostname
from typing import Self

from django.db import models
from django.utils import timezone

from campaign.models import Campaign
from rules.simulation.report import Findings

SILENCE_THAT_MEANS_DEATH = timedelta(seconds=30)
RESTARTED = "The server stopped before this had finished."


class State(models.TextChoices):
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


class Simulations(models.QuerySet["Simulation"]):
    def running(self) -> Self:
        """Includes the simulations that are still queued."""
        return self.filter(state=State.RUNNING)

    def fail(self, reason: str) -> None:
        self.running().update(state=State.FAILED, failure=reason)

    def fail_those_of_this_host(self) -> None:
        self.filter(host=gethostname()).fail(RESTARTED)

    def fail_the_silent(self) -> None:
        """A long silence means that a simulation's process has died, here or on another host."""
        silent = self.running().filter(heard_from__lt=timezone.now() - SILENCE_THAT_MEANS_DEATH)
        if silent.exists():
            silent.fail(RESTARTED)


class Simulation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="simulations")
    title = models.TextField()
    asked = models.JSONField(help_text="The request, without its sheets.")
    state = models.CharField(max_length=9, choices=State, default=State.RUNNING)
    failure = models.TextField(blank=True)
    started = models.DateTimeField(default=timezone.now)
    host = models.TextField()
    heard_from = models.DateTimeField(default=timezone.now)
    runs = models.PositiveIntegerField()
    runs_done = models.PositiveIntegerField(default=0)
    figures = models.JSONField(null=True, blank=True)
    logs = models.JSONField(default=dict, blank=True)

    objects = Simulations.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(state="running"), name="one_simulation_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_running(self) -> bool:
        return self.state == State.RUNNING

    @cached_property
    def findings(self) -> Findings | None:
        return Findings.model_validate(self.figures) if self.figures else None

    def ahead_in_the_queue(self) -> int:
        """A host plays one at a time, so that its tables keep their speed."""
        return Simulation.objects.running().filter(host=self.host, pk__lt=self.pk).count()
