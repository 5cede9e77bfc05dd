"""A screen's text as a tree of parts, so that a stream need not send again what it has already sent."""

from collections.abc import Collection, Iterable
from hashlib import blake2b


class Part:
    """Its text in pieces, some of which are other parts. A `stub` stands for it where the client has it."""

    __slots__ = ("__weakref__", "digest", "pieces", "stub")

    def __init__(self, pieces: Iterable["bytes | Part"], stub: bytes = b"") -> None:
        self.pieces, self.stub = tuple(pieces), stub
        contents = b"\0".join(piece if isinstance(piece, bytes) else piece.digest for piece in self.pieces)
        self.digest: bytes = blake2b(contents, digest_size=16).digest()

    def text(self) -> str:
        return self.without(()).decode()

    def without(self, known: Collection[bytes]) -> bytes:
        return b"".join(
            piece if isinstance(piece, bytes) else piece.stub if piece.digest in known else piece.without(known)
            for piece in self.pieces
        )

    def stubbed(self) -> set[bytes]:
        """The digests of the parts within it that a stub can stand for."""
        found: set[bytes] = set()
        waiting = [self]
        while waiting:
            inner = [piece for piece in waiting.pop().pieces if isinstance(piece, Part)]
            found.update(part.digest for part in inner if part.stub)
            waiting += inner
        return found
