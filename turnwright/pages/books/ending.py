"""The one screen that ends a session."""

from django import forms
from django.http import HttpRequest
from django.urls import reverse

from campaign.models import Membership
from campaign.play.models import GameSession, LedgerLine
from campaign.play.reading import open_game
from rules import GM, Scene
from rules.dice import MAX_AMOUNT
from turnwright.pages.books.command_forms import Commands, ReasonField
from turnwright.pages.books.next_game import NextGameForm
from turnwright.pages.books.party_forms import characters_field, living
from turnwright.pages.books.rewards import deeds_on_offer, earnings_of
from turnwright.pages.books.typed_treasure import CoinsField, ItemsField


def _xp_field(label: str, initial: int | None = None, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, help_text=help_text, min_value=0, max_value=MAX_AMOUNT, required=False
    )


class EndingForm(NextGameForm):
    layout = "pages/books/ending_fields.html"

    advance = forms.ChoiceField(
        label="The party advances by",
        choices={"xp": "XP", "milestone": "Milestones"},
        widget=forms.RadioSelect,
    )
    extra_xp = _xp_field("More XP for each", help_text="For quests and good play. It goes to everyone present.")
    extra_reason = ReasonField("What for")
    split = forms.BooleanField(label="Split the coins between those present", required=False)

    def __init__(self, request: HttpRequest, member: Membership, scene: Scene, session: GameSession) -> None:
        super().__init__(request, member, f"end-{session.number}")
        self.session, self.button = session, f"End session {session.number}"
        self.picture = picture = scene.picture(GM)
        self.earnings, self.deeds = (
            earnings_of(session, scene, picture),
            deeds_on_offer(open_game(member.campaign), scene, picture),
        )
        party, game = living(picture), scene.rulebook.system
        self.levels = {key: sheet.level for key, sheet in scene.rulebook.characters.items()}
        self.initial["advance"] = "milestone" if _uses_milestones(session) else "xp"
        for place, award in enumerate(self.earnings.awards, 1):
            label = f"{award.title or f'Encounter {place}'}: XP for each"
            self.fields[f"xp_{award.entry}"] = _xp_field(label, award.owed, award.detail)
        self.fields["levels"] = characters_field("Who gains a level?", party)
        self.fields |= {"coins": CoinsField(game.coins), "items": ItemsField()}
        for deed in self.deeds:
            self.fields[deed.field] = characters_field(deed.label, [c for c in party if c.id in deed.commands])
            if deed.story:
                self.fields[f"{deed.field}_story"] = ReasonField(deed.story.label)
        rests = {"": "No rest"} | ({} if picture.encounter else dict(game.rests))
        self.fields["rest"] = forms.ChoiceField(choices=rests, initial="", required=False, widget=forms.RadioSelect)

    def rests_on(self) -> object:
        """A level that someone took meanwhile must not be given again."""
        return self.levels

    def award_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("xp_")]

    def deed_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("deed_")]

    def clean(self) -> None:
        unseen = [field for field in self.award_fields() if field.html_name not in self.data]
        if unseen:
            self.data = shown = self.request.POST.copy()
            shown.update({field.html_name: field.initial for field in unseen})
            raise forms.ValidationError("Another encounter has ended since this page opened. Check its XP first.")

    def commands(self) -> Commands:
        given = self.cleaned_data
        rest = [{"type": "rest", "kind": given["rest"]}] if given["rest"] else []
        # Deeds come after the rest, which may reset the very points that they earn.
        return [*self._advancement(), *self._loot(), *rest, *self._deeds(), {"type": "end_session"}]

    def next_page(self) -> str:
        return reverse("books:edit_recap", args=[self.member.campaign_id, self.session.number])

    def _advancement(self) -> Commands:
        given = self.cleaned_data
        if given["advance"] == "milestone":
            return [{"type": "level_up", "character": key, "milestone": True} for key in given["levels"]]
        awards: Commands = [
            # An encounter's name is the GM's secret, so the reason that players read does not give it.
            {"amount": given[f"xp_{award.entry}"], "characters": award.characters, "reason": f"encounter {place}"}
            for place, award in enumerate(self.earnings.awards, 1)
        ]
        awards.append({"amount": given["extra_xp"], "reason": given["extra_reason"]})
        return [{"type": "award_xp", **award} for award in awards if award["amount"]]

    def _deeds(self) -> Commands:
        given = self.cleaned_data
        return [
            deed.commands[key] | ({deed.story.name: given[f"{deed.field}_story"]} if deed.story else {})
            for deed in self.deeds
            for key in given[deed.field]
        ]

    def _loot(self) -> Commands:
        coins, items = self.cleaned_data["coins"], self.cleaned_data["items"]
        found = [{"type": "gain_treasure", "coins": coins, "items": items}] if coins or items else []
        return found + ([{"type": "split_coins", "coins": coins}] if coins and self.cleaned_data["split"] else [])


def _uses_milestones(session: GameSession) -> bool:
    """Whichever way the party last advanced."""
    lines = LedgerLine.objects.filter(campaign_id=session.campaign_id, resource__in=["xp", "level"]).counting()
    return lines.order_by("-id").values_list("entry__command__milestone", flat=True).first() in (True, "true")
