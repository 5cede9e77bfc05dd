from django.urls import reverse


def page(client, t):
    return client.get(reverse("house_rules:list", args=[t.campaign.pk])).text


def test_a_player_reads_the_rules_that_apply_to_them_with_their_own_options(t, player, as_player, as_gm):
    ada, bo = t.character("Ada", player), t.character("<b>Bo</b>")
    t.rule("power-recharge", "chosen", {bo: {"enabled": True, "options": {"daily_dc": 47}}})
    assert "Acheron" not in page(as_player, t)
    t.rule("power-recharge", "party", {ada: {"options": {"daily_dc": 31}}, bo: {"options": {"daily_dc": 47}}})
    mine, gms = page(as_player, t), page(as_gm, t)
    assert ("Different for Ada" in mine, "<td>31</td>" in mine, "<td>47</td>" in mine) == (True, True, False)
    assert "Different for &lt;b&gt;Bo" in gms


def test_a_rules_page_gives_its_rulings_and_credit(t, as_player):
    rules = reverse("house_rules:list", args=[t.campaign.pk])
    text = as_player.get(f"{rules}power-recharge/").text
    assert all(words in text for words in ("Stalker0", "exactly 0 hit points", "Does not apply to you"))
    assert as_player.get(f"{rules}no-such-rule/").status_code == 404


def test_a_player_with_their_own_option_sees_their_own_odds(t, player, as_player, as_gm):
    def charts(client):
        return client.get(reverse("house_rules:rule", args=[t.campaign.pk, "power-recharge"])).context["seen"].charts

    ada = t.character("Ada", player)
    t.rule("power-recharge", "party", {ada: {"options": {"encounter_dc": 5}}})
    usual, adas = charts(as_gm)
    assert charts(as_player) == [adas] and adas.title.endswith("for Ada") and adas.rows != usual.rows
