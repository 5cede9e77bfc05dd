"""A pushed board is built from what earlier pushes left, and must still be the board that is drawn from nothing."""

from collections import Counter
from random import Random

import pytest

import rules
from campaign.accounts.tokens import digest, new_token
from campaign.characters.models import Character
from campaign.characters.roster import update_character
from campaign.models import ApiToken, Campaign
from campaign.play.live import hub
from campaign.play.live.drawing import frames, snapshot_for
from campaign.play.live.snapshots import Memory
from campaign.play.live.watchers import Grant, Screen, Watcher
from campaign.play.reading import load_rulebook, open_scene
from campaign.play.services import perform
from combat.drawing import controls
from combat.drawing.boards import draw_board
from rules.engine.catalogue import systems
from tests.rules import random_play

JAB = {"name": "Jab", "usage": "encounter", "attack": {"bonus": 5}, "damage": [{"dice": "5"}]}


class Room:
    """The screens of these users. None is the shared display."""

    def __init__(self, t, *users):
        self.t, self.memory = t, Memory()
        self.watchers = [self._watcher(user) for user in users]

    def _watcher(self, user):
        campaign = self.t.campaign
        grant = Grant(ApiToken, "digest", digest(new_token(user))) if user else Grant(Campaign, "pk", campaign.pk)
        member = user and self.t.member(user)
        return Watcher(campaign.pk, member, grant, Screen(draw_board), takes_parts=True, is_in_play=True)

    def push(self):
        for audience, frame in frames(self.t.campaign.pk, self.watchers, self.memory):
            for watcher in audience:
                watcher.show(frame)
        return [watcher.take_news() if watcher.has_news.is_set() else b"" for watcher in self.watchers]

    def check(self, watchers=None):
        self.push()
        campaign = Campaign.objects.get(pk=self.t.campaign.pk)
        for watcher in watchers or self.watchers:
            fresh = draw_board(snapshot_for(campaign, watcher.member))
            assert watcher.sent.text() == fresh.content.text()
            assert not fresh.aside or watcher.shown_aside == fresh.aside().digest


def test_every_screen_follows_whatever_changes_beside_play(t, gm, player, second_player):
    ada, bram = t.character("Ada", player, powers=[JAB]), t.character("Bram", second_player, powers=[JAB])
    orc, imp = t.foe("Orc"), t.foe("Imp", hidden=True)
    room, character = Room(t, gm, player, second_player, None), Character.objects.get(creature_id=ada)
    evening = [
        lambda: t.begin(ada, orc, bram, imp),
        lambda: t.rule("power-recharge"),
        lambda: t.do("attack", player, actor=ada, target=orc, power="Jab", outcome="hit"),
        lambda: t.do("undo", player),
        lambda: t.do("add_effect", second_player, target=ada, condition="dazed", until="save_ends"),
        lambda: t.do("undo"),
        lambda: t.do("damage", target=imp, amount=1, private=True),
        lambda: [t.do("damage", target=orc, amount=1) for _ in range(17)],
        lambda: t.do("amend", entry=t.log()[3].id, amount=2),
        lambda: t.do("reveal", creature=imp),
        lambda: update_character(character, character.read_sheet().model_copy(update={"max_hp": 99})),
        lambda: Character.objects.filter(creature_id=bram).update(player=t.member(player)),
        lambda: Campaign.objects.update(units="metres", name="Renamed"),
        lambda: t.do("next_turn"),
        lambda: t.do("damage", target=orc, amount=99),
        lambda: t.do("end_encounter"),
    ]
    for step in evening:
        step()
        room.check()


class StoredTable:
    """What `random_play` asks of a table."""

    def __init__(self, t):
        self.document, self.rulebook, self.scene = t.document, load_rulebook(t.campaign), open_scene(t.campaign)
        self.steps, self.characters = range(t.view()["revision"]), self.rulebook.characters

    def picture(self, by=None):
        return self.scene.picture(rules.Viewer(characters=frozenset([by])) if by else rules.GM)

    def controls(self, creature, by=None):
        return self.scene.controls(rules.Viewer(characters=frozenset([by])) if by else rules.GM, creature)


@pytest.mark.parametrize("system", systems())
def test_every_screen_follows_a_random_fight(t, gm, player, system):
    random, played, t.campaign.system = Random(system), Counter(), system
    t.campaign.save()
    heroes = [t.character(player=player, **random_play.sheet(random, systems()[system], name)) for name in "AB"]
    for rule in rules.optional_rules(system):
        t.rule(rule.id, "everyone")
    room, dice = Room(t, gm, player), rules.Dice(random)
    while played.total() < 40:
        table = StoredTable(t)
        command, by = random_play.next_command(table, table.picture(), random, played)
        try:
            perform(t.campaign, player if by in heroes else gm, command, dice=dice)
        except rules.RulesError:
            continue
        played[random_play.kind_of(command)] += 1
        room.check([room.watchers[played.total() % 2]])


def test_a_hit_on_a_foe_sends_a_phone_little_and_draws_none_of_its_cards(t, player, monkeypatch):
    ada, orc = t.character("Ada", player, powers=[JAB]), t.foe("Orc")
    t.begin(orc, ada)
    room = Room(t, player)
    (whole,) = room.push()
    monkeypatch.delattr(controls, "card_groups")
    t.do("damage", target=orc, amount=1)
    (change,) = room.push()
    assert b"data-unchanged" not in whole
    assert b"Orc takes 1 damage" in change and len(change) < len(whole) / 10


def test_a_table_that_has_gone_quiet_keeps_nothing(t, gm, monkeypatch):
    screens = Room(t, gm)
    room = hub.Room(set(screens.watchers))
    room.mark_in_play()
    screens.push()
    room.rest_if_quiet()
    assert room.memory and screens.watchers[0].sent
    monkeypatch.setattr(hub, "IN_PLAY_SECONDS", -1)
    room.mark_in_play()
    room.rest_if_quiet()
    assert (room.memory, screens.watchers[0].sent) == (None, None)
