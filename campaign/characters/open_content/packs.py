"""What is on offer, pinned to a commit and a checksum."""

from dataclasses import dataclass
from urllib.parse import quote

from django.conf import settings

from campaign.models import Campaign
from rules.engine.catalogue import systems


@dataclass(frozen=True)
class PinnedFile:
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        site = settings.OPEN_CONTENT_URL.rstrip("/") or "https://raw.githubusercontent.com"
        return f"{site}/{self.repository}/{self.commit}/{quote(self.path)}"


@dataclass(frozen=True)
class Pack:
    slug: str
    system: str
    title: str
    licence: str
    credit: str
    files: tuple[PinnedFile, ...]
    notice: str | PinnedFile
    classes: PinnedFile | None = None
    """A table that gives the powers their role and power source."""
    edition: str = ""
    """A campaign on an earlier edition is not offered it."""
    book: str = ""
    """The source that its spells name. It tells their edition when its files were uploaded like any others."""

    @property
    def every_file(self) -> list[PinnedFile]:
        return [file for file in (*self.files, self.classes, self.notice) if isinstance(file, PinnedFile)]


def _orcus(path: str, sha256: str) -> PinnedFile:
    return PinnedFile("Sanglorian/orcus", "5ff2376115397bd646c25b30d5ccf9d0d0a4841e", path, sha256)


def _five_e_bits(name: str, sha256: str) -> PinnedFile:
    commit = "bfd3db4bcc31699cce703b46feb9af3f0ff08999"
    return PinnedFile("5e-bits/5e-database", commit, f"src/2014/en/5e-SRD-{name}.json", sha256)


def _open5e(name: str, sha256: str) -> PinnedFile:
    path = f"data/v2/wizards-of-the-coast/srd-2024/{name}.json"
    return PinnedFile("open5e/open5e-api", "7d44bb0ef62dfe3354c5b293faff62e3d215bcf8", path, sha256)


PACKS = (
    Pack(
        slug="srd-5-2",
        system="dnd5e",
        edition="2024",
        book="SRD 5.2",
        title="SRD 5.2 monsters and spells",
        licence="Creative Commons Attribution 4.0",
        credit="System Reference Document 5.2 by Wizards of the Coast LLC, as data files by the Open5e project.",
        files=(
            _open5e("Creature", "1d0a4980f816390865b93894813bed9fd22a8104b579946c20fb9664510b9009"),
            _open5e("CreatureAction", "28c82fabbf6b5cb83d9eb6ccb5b73dbb31ccdda131e77cafd0aafa0422024867"),
            _open5e("CreatureTrait", "f9ad51a72a47a8ac9798694c34b422bfcd7e109917482ea25d884e4cf840223d"),
            _open5e("Spell", "cd8eefbc2c497a07b4346c4c3f267eb7bd71dc1be06839174307b6959cdfdfbf"),
        ),
        notice=(
            "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the Coast "
            "LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons "
            "Attribution 4.0 International License, available at "
            "https://creativecommons.org/licenses/by/4.0/legalcode.\n\n"
            "The data files come from https://github.com/open5e/open5e-api. Turnwright has changed the material by "
            "converting it to its own sheets. The files are known to lack a few resistances and saving throws."
        ),
    ),
    Pack(
        slug="srd-5-1",
        system="dnd5e",
        edition="2014",
        book="SRD 5.1",
        title="SRD 5.1 monsters and spells",
        licence="Creative Commons Attribution 4.0",
        credit="System Reference Document 5.1 by Wizards of the Coast LLC, as data files by the 5e-bits project.",
        files=(
            _five_e_bits("Monsters", "cbf1b6d0a94f6e13afd1480d647d288c61ba0ddc3d3a7842d1501852dc954237"),
            _five_e_bits("Spells", "6ba39de71c28b8fa5439c1a0bdc0f57874aadc7b09b7281ac805e7fe16019d6f"),
        ),
        notice=(
            "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the "
            "Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is "
            "licensed under the Creative Commons Attribution 4.0 International License available at "
            "https://creativecommons.org/licenses/by/4.0/legalcode.\n\n"
            "The data files come from https://github.com/5e-bits/5e-database, under the MIT License. Turnwright has "
            "changed the material by converting it to its own sheets."
        ),
    ),
    Pack(
        slug="orcus",
        system="dnd4e",
        title="Orcus monsters and powers",
        licence="Open Game License 1.0a",
        credit="Orcus, an open 4e-compatible game by Sanglorian and contributors. The licence notice names them all.",
        files=(
            _orcus("data/Orcus - Monsters.xlsx", "9b15ce84fc4400178f368906314de88782f4fcfe8be6ab1bbe90ff56560d6592"),
            _orcus("data/Orcus - Powers.xlsx", "246fa8c9b56685a9c388b0f0ba123698aa54771505889b5fa982eac0295490d3"),
        ),
        notice=_orcus(
            "Orcus - Open Game License.md", "d8080be38c765d93c46d67f14de4f4f1f469025decaeab6dd62cdee1ebf4afb3"
        ),
        classes=_orcus("data/Orcus - Classes.xlsx", "fd033fbd009b9092669c5244466b5d3174ea1b0cc97ee7a0843577a0e4f88212"),
    ),
)


def packs_for(campaign: Campaign) -> list[Pack]:
    return [pack for pack in PACKS if pack.system == campaign.system and pack.edition <= edition_of(campaign)]


def edition_of(campaign: Campaign) -> str:
    return campaign.edition or next(iter(systems()[campaign.system].editions), "")
