"""A screen's text as a tree of parts, so that a stream need send only those that have changed."""

from collections.abc import Container, Iterable, Iterator
from hashlib import blake2b


class Part:
    """HTML in pieces, some of which are other parts. A part that is an element with an id has a `stub`."""

    __slots__ = ("__weakref__", "digest", "pieces", "stub")

    def __init__(self, pieces: Iterable["bytes | Part"], stub: bytes = b"") -> None:
        self.pieces, self.stub = tuple(pieces), stub
        contents = b"\0".join([piece if isinstance(piece, bytes) else piece.digest for piece in self.pieces])
        self.digest: bytes = blake2b(contents, digest_size=16).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def text(self) -> str:
        return self.without(()).decode()

    def without(self, stubs: Container[bytes]) -> bytes:
        return b"".join(
            [
                piece if isinstance(piece, bytes) else piece.stub if piece.stub in stubs else piece.without(stubs)
                for piece in self.pieces
            ]
        )

    def changes_since(self, old: "Part") -> Iterator[bytes]:
        """The elements to morph, outermost first. Stubs stand for what is in them already, changed or not."""
        before, now = old._elements(), self._elements()
        staying = {stub: part for stub, part in now.items() if stub in before}
        if (shell := self.without(staying)) != old.without(staying):
            # An element without an id stands for the whole screen.
            yield shell if self.stub else b"<div>%b</div>" % shell
        for stub, part in staying.items():
            if part.digest != before[stub].digest:
                yield from part.changes_since(before[stub])

    def _elements(self) -> dict[bytes, "Part"]:
        """The outermost within it, by their stubs. There are none if a stub could mean either of two."""
        found: list[Part] = []
        waiting = [self]
        while waiting:
            for piece in waiting.pop().pieces:
                if not isinstance(piece, bytes):
                    (found if piece.stub else waiting).append(piece)
        by_stub = {part.stub: part for part in found}
        return by_stub if len(by_stub) == len(found) else {}
