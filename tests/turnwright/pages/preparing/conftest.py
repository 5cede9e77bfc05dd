import pytest


@pytest.fixture
def at(campaign):
    return lambda path: f"/c/{campaign.pk}/{path}"
