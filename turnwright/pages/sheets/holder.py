"""A character and a bestiary entry are edited on the same pages. This is what those pages need of either."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from django.urls import reverse

from campaign.models import Membership
from rules import Sheet


@dataclass
class SheetHolder(ABC):
    member: Membership
    key: str

    area = ""
    """The namespace of its URLs."""
    is_character = False

    @abstractmethod
    def read(self, *, lock: bool = False) -> Sheet:
        """Raises unless the member may edit it."""

    @abstractmethod
    def save(self, sheet: Sheet, change: str) -> None:
        """`change` completes a log line, as in “added Cleave”."""

    def url(self, page: str = "detail") -> str:
        return reverse(f"{self.area}:{page}", args=[self.member.campaign_id, self.key])
