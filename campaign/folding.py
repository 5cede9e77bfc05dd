"""Text as it is compared and searched, the same on either database."""

import re
import unicodedata

_ACCENTS = re.compile(r"[\u0300-\u036f]")


def fold(text: str) -> str:
    """Letter case, accents, spacing and a phone's curly apostrophes make no difference: “arana” finds “Araña”."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")).casefold())
    words = (word if word.isprintable() else "".join(filter(str.isprintable, word)) for word in letters.split())
    return " ".join(filter(None, words))
