import json

import pytest
from django.test import Client

from campaign.accounts.tokens import new_token


@pytest.fixture
def api(campaign, gm):
    """A route that does not start with a slash is the campaign's."""

    def call(method, route, body=b"", user=gm, **headers):
        path = f"/api/v1{route}" if route.startswith("/") else f"/api/v1/campaigns/{campaign.pk}/{route}"
        if user:
            headers["Authorization"] = f"Bearer {new_token(user)}"
        data = body if isinstance(body, bytes) else json.dumps(body)
        return Client(enforce_csrf_checks=True).generic(method, path, data, "application/json", headers=headers)

    return call
