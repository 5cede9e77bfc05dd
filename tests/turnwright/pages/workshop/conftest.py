import pytest
from django.urls import reverse

from rules.workshop.checking import read_rule
from tests.rules.workshop.building import document
from tests.turnwright.api.conftest import api
from turnwright.pages.workshop.services import add_rule

__all__ = ["api"]


@pytest.fixture
def url(campaign):
    return lambda name, *arguments: reverse(name if ":" in name else f"workshop:{name}", args=[campaign.pk, *arguments])


@pytest.fixture
def write(t):
    """Adds an own rule, and gives its id."""
    return lambda **parts: add_rule(t.member(), read_rule(document(**parts))).rule_id
