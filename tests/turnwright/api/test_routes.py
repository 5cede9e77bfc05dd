import json
import re

from drf_spectacular.validation import validate_schema

from rules.engine.catalogue import every_command


def test_a_campaign_from_nothing_to_a_players_first_command(api, stranger):
    made = api("POST", "/campaigns/", {"name": "Þórunn’s saga", "system": "dnd5e", "edition": 2024})
    at = f"/campaigns/{made.json()['id']}/"
    ada = api("POST", at + "characters/", {"name": "Ada", "max_hp": 20}).json()["id"]
    code = api("POST", at + "invites/", {"character": ada}).json()["code"]
    assert api("POST", f"/invites/{code}/accept/", user=stranger).json()["character"] == ada
    (listed,) = api("GET", "/campaigns/", user=stranger).json()["results"]
    assert (listed["name"], listed["edition"], listed["role"]) == ("Þórunn’s saga", "2024", "player")

    api("PUT", f"{at}characters/{ada}/", {"name": "Ada", "max_hp": 30}, stranger)
    reply = api("POST", at + "commands/", {"type": "damage", "target": ada, "amount": 4}, stranger).json()
    table = api("GET", at + "table/", user=stranger).json()
    assert (reply["result"]["dealt"], table["creatures"][ada]["hp"], table["revision"]) == (4, 26, reply["revision"])
    stream = api("GET", at + "stream/", user=stranger, Accept="text/event-stream").text
    assert json.loads(stream.removeprefix(f"id: {reply['revision']}\ndata: ")) == table


def test_what_waits_for_the_gm_is_202_and_so_is_its_repeat(api, t, player):
    t.campaign.approve_players = True
    t.campaign.save()
    t.character("Ada", player)
    orc = t.foe("Orc")
    first, again = (
        api("POST", "commands/", {"type": "damage", "target": orc, "amount": 4, "key": "k"}, player) for _ in "12"
    )
    assert (first.status_code, again.status_code, first.json(), t[orc]["hp"]) == (202, 202, again.json(), 40)
    assert [prompt["id"] for prompt in t.view()["prompts"]] == [first.json()["prompt"]]


def pages(api, route, meanwhile):
    while route:
        page = api("GET", route).json()
        yield from page["results"]
        route = page["next"] and page["next"].partition("/api/v1")[2]
        meanwhile()


def test_paging_neither_skips_nor_repeats_while_play_goes_on(api, t):
    ada = t.character("Ada")
    for _ in range(6):
        t.do("award_xp", amount=1)
    log = pages(api, "log/?limit=3", lambda: t.do("award_xp", amount=1))
    assert [entry["revision"] for entry in log] == [7, 6, 5, 4, 3, 2, 1]
    ledger = pages(api, f"ledger/?character={ada}&resource=xp&limit=3", lambda: None)
    assert [line["balance"] for line in ledger] == list(range(1, 10))


def test_a_session_has_a_recap_without_secrets_for_players(api, t, player):
    ada = t.character("Ada", player)
    t.do("start_session")
    t.begin(ada, t.foe("Ogre"), t.foe("Zzyzx", hidden=True))
    t.do("end_encounter")
    t.do("end_session")
    recap = api("GET", "sessions/1/", user=player).json()["recap"]
    assert ("Ogre" in recap, "Zzyzx" in recap) == (True, False)
    assert [session["number"] for session in api("GET", "sessions/").json()["results"]] == [1]


def test_a_put_replaces_the_whole_setting(api, t):
    ada = t.character("Ada")
    api("PUT", "rules/power-recharge/", {"applies_to": "party", "characters": {ada: {"options": {"daily_dc": 30}}}})
    api("PUT", "rules/power-recharge/", {"applies_to": "Everyone"})
    settings = {rule["id"]: rule["setting"] for rule in api("GET", "rules/").json()["results"]}
    assert settings["power-recharge"] == {"applies_to": "everyone", "options": {}, "characters": {}}


def test_the_schema_is_valid_and_describes_every_command(api, capsys):
    schema = api("GET", "/schema/", user=None).json()
    validate_schema(schema)
    shapes = schema["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schema))) <= shapes.keys()
    commands = [shapes[each["$ref"].rpartition("/")[2]]["properties"] for each in shapes["Command"]["anyOf"]]
    assert {command["type"]["const"] for command in commands} == {*every_command(), "undo"}
    assert {"give_recharge_point", "recharge_point"} <= {field for command in commands for field in command}
    assert capsys.readouterr().err == ""
