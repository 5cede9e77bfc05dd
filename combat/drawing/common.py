"""The parts that more than one kind of board has."""

from campaign.models import Campaign, Membership
from campaign.play.live.parts import Part
from campaign.play.live.snapshots import TableSnapshot, ViewerSnapshot
from campaign.portraits.showing import Cast, address_of, cast_of, portrait_ids
from combat.drawing.log import announcement, log_on_screen
from combat.drawing.offers import Drawer
from combat.drawing.parts import draw
from combat.drawing.recent import Recent, recent_effects
from combat.drawing.unseen_turns import disguised
from rules import GM, ONLOOKER, Scene, Viewer
from rules.view.picture import TablePicture


def outline_for(snapshot: ViewerSnapshot) -> TablePicture:
    """All players share one, so nothing in it is `mine` to them, and it has no buttons of theirs."""
    return _outline(snapshot.table, snapshot.viewer.is_gm)


def portraits_for(snapshot: ViewerSnapshot) -> dict[str, str]:
    """Addresses by creature. They are looked up again when someone comes or goes, or a change is noted in the log."""
    campaign, cast = snapshot.campaign, cast_of(outline_for(snapshot))
    display_key = "" if snapshot.member else campaign.display_key
    return snapshot.table.log.cached(_portraits, campaign, cast, display_key)


def has_turns(picture: TablePicture) -> bool:
    encounter = picture.encounter
    return bool(encounter and (not encounter.challenge or encounter.challenge.has_turns))


def draw_state(snapshot: ViewerSnapshot) -> Part:
    revision, texts = announcement(log_on_screen(snapshot).entries)
    return snapshot.table.once(_draw_state, snapshot.table, snapshot.viewer.is_gm, revision, tuple(texts))


def draw_challenge(snapshot: ViewerSnapshot) -> Part | str:
    challenge = (encounter := outline_for(snapshot).encounter) and encounter.challenge
    return draw("common.challenge", challenge=challenge) if challenge else ""


def draw_prompts(scene: Scene, viewer: Viewer) -> Part:
    own = [prompt for prompt in scene.recall(Scene.prompts, viewer, False) if prompt.creature.mine]
    own.sort(key=lambda each: not scene.rulebook.prompts[each.kind][1].pressing)
    prompts = [(each, Drawer(scene, viewer, each.creature.id).buttons(each.offers, each.id)) for each in own]
    return draw("common.prompts", prompts=prompts, is_gm=viewer.is_gm)


def draw_copies(snapshot: ViewerSnapshot, member: Membership) -> Part:
    recent = recent_effects(snapshot.table.log, member)
    return snapshot.scene.recall(_draw_copies, GM if member.is_gm else ONLOOKER, recent)


def _portraits(campaign: Campaign, cast: Cast, display_key: str) -> dict[str, str]:
    found = portrait_ids(campaign, cast)
    return {key: address_of(campaign, each, on_display=bool(display_key)) for key, each in found.items()}


def _outline(table: TableSnapshot, is_gm: bool) -> TablePicture:
    return table.once(table.scene.outline, GM) if is_gm else table.once(_players_outline, table)


def _players_outline(table: TableSnapshot) -> TablePicture:
    picture = table.scene.outline(ONLOOKER)
    is_unseen = picture.encounter and not picture.encounter.turn
    return disguised(picture, _outline(table, is_gm=True)) if is_unseen else picture


def _draw_state(table: TableSnapshot, is_gm: bool, announced: int, texts: tuple[str, ...]) -> Part:
    picture = _outline(table, is_gm)
    context = {"revision": table.row.revision, "turns": picture.turns_begun, "encounter": picture.encounter}
    return draw("common.state", announced=announced, texts=texts, **context)


def _draw_copies(scene: Scene, viewer: Viewer, recent: tuple[Recent, ...]) -> Part:
    context = {"roll_call": scene.roll_call(viewer), "characters": scene.characters(viewer), "recent_effects": recent}
    return draw("common.copies", **context)
