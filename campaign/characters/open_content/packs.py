"""What is on offer, pinned to a commit and a checksum."""

from dataclasses import dataclass
from urllib.parse import quote

from django.conf import settings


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

    @property
    def every_file(self) -> list[PinnedFile]:
        return [file for file in (*self.files, self.classes, self.notice) if isinstance(file, PinnedFile)]


def _orcus(path: str, sha256: str) -> PinnedFile:
    return PinnedFile("Sanglorian/orcus", "5ff2376115397bd646c25b30d5ccf9d0d0a4841e", path, sha256)


PACKS = (
    Pack(
        slug="srd-5-1",
        system="dnd5e",
        title="SRD 5.1 monsters",
        licence="Creative Commons Attribution 4.0",
        credit="System Reference Document 5.1 by Wizards of the Coast LLC, as data files by the 5e-bits project.",
        files=(
            PinnedFile(
                "5e-bits/5e-database",
                "bfd3db4bcc31699cce703b46feb9af3f0ff08999",
                "src/2014/en/5e-SRD-Monsters.json",
                "cbf1b6d0a94f6e13afd1480d647d288c61ba0ddc3d3a7842d1501852dc954237",
            ),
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


def packs_for(system: str) -> list[Pack]:
    return [pack for pack in PACKS if pack.system == system]
