import pytest

from turnwright.api import table


def failure(response):
    assert response.json().keys() == {"code", "message"}
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"type": "award_xp", "amount": ' + b"9" * 5000 + b"}",
        b'{"type": "award_xp", "amount": NaN}',
        b'{"type": "award_xp", "amount": 1, "\\ud800": 1}',
        b'{"type": ["undo"]}',
        b'{"type": "fly"}',
        b'{"type": "undo", "through": true}',
        b'{"type": "start_session", "key": 5}',
    ],
    ids=lambda body: repr(body[:45]),
)
def test_a_malformed_body_is_400_and_changes_nothing(api, t, body):
    assert failure(api("POST", "commands/", body)) == (400, "malformed")
    assert t.log() == []


@pytest.mark.parametrize(
    ("method", "route", "body", "status"),
    [
        ("POST", "/campaigns/", {"name": "A", "system": "gurps"}, 400),
        ("POST", "/campaigns/", {"name": " ", "system": "dnd4e"}, 400),
        ("POST", "/campaigns/", {"name": "A", "system": "dnd5e", "edition": "1974"}, 400),
        ("POST", "characters/", {"name": "A"}, 400),
        ("POST", "invites/", {"character": "nobody"}, 404),
        ("POST", "/invites/guess/accept/", {}, 404),
        ("PUT", "rules/no-such-rule/", {"applies_to": "party"}, 404),
        ("PUT", "rules/tiered-saves/", {"applies_to": "party"}, 400),
        ("PUT", "rules/power-recharge/", {"applies_to": "party", "options": {"daily_dc": "hard"}}, 400),
        ("PUT", "rules/power-recharge/", {"applies_to": "chosen", "characters": {"nobody": {"enabled": True}}}, 400),
        ("POST", "commands/", {"type": "end_session"}, 422),
        ("POST", "commands/", {"type": "heroic_moment"}, 422),
        ("POST", "commands/", {"type": "undo", "entry": "7"}, 409),
        ("GET", "log/?cursor=%00x", b"", 400),
        ("GET", "log/?limit=0", b"", 400),
        ("GET", f"sessions/{10**30}/", b"", 404),
        ("DELETE", "table/", b"", 405),
        ("POST", "commands", b"", 404),
        ("GET", "/campaigns/%00/table/", b"", 404),
    ],
)
def test_every_failure_has_a_code_and_a_message(api, method, route, body, status):
    assert failure(api(method, route, body))[0] == status


def test_a_huge_body_is_413(api):
    assert failure(api("POST", "commands/", b" " * 2_500_001)) == (413, "too_large")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic Z206Z20=", "Bearer é"])
def test_no_valid_token_is_401(api, header):
    assert failure(api("GET", "table/", user=None, Authorization=header)) == (401, "unauthorized")


def test_a_sign_in_cookie_is_not_a_token(as_gm, campaign):
    assert as_gm.get(f"/api/v1/campaigns/{campaign.pk}/table/").status_code == 401


@pytest.mark.parametrize(
    "call", ["POST characters/", "POST invites/", "GET rules/", "PUT rules/power-recharge/", "GET export/"]
)
def test_the_gms_routes_are_403_to_a_player_and_404_to_a_stranger(api, player, stranger, call):
    assert [failure(api(*call.split(), {}, user))[0] for user in (player, stranger)] == [403, 404]


def test_a_fault_of_the_server_tells_nothing_of_itself(api, monkeypatch):
    monkeypatch.setattr(table, "perform", lambda *_: {}["secret"])
    response = api("POST", "commands/", {"type": "undo"})
    assert (failure(response), "secret" in response.text) == ((500, "server_error"), False)
