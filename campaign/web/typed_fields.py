"""Form fields that take numbers and lists as people type them: “+3”, “1/4”, “fire 5, cold 10”."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from django import forms

_SIGNS = str.maketrans("−–—⁄", "---/")
_SEPARATORS = re.compile(r"[,;\n]")
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,12}(?:[.,][0-9]{1,12})?|[.,][0-9]{1,12}|[0-9]{1,6}/[1-9][0-9]{0,5})")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_NAME_FIRST = re.compile(r"(?P<name>.*?[^\s:=+-])(?:\s*[:=]\s*|\s+|(?=[+-]))(?P<number>[+-]? ?[0-9]+)")
_NUMBER_FIRST = re.compile(r"(?P<number>[+-]?[0-9]+) (?P<name>\D+)")


def _plain(typed: object) -> str:
    # Normalising would turn “1½” into 11/2, so a fraction sign counts only when it stands alone.
    text = unicodedata.normalize("NFKC", str(typed)) if len(str(typed)) == 1 else str(typed)
    return " ".join(text.translate(_SIGNS).split())


def read_number(typed: object) -> int | float:
    text = _plain(typed).replace(" ", "")
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if not _NUMBER.fullmatch(text):
        raise forms.ValidationError(f"“{str(typed)[:40]}” is not a number.")
    number = Fraction(text.replace(",", "."))
    return int(number) if number.denominator == 1 else float(number)


def read_digits(text: str, longest: int = 15) -> int | None:
    """For a number that a page wrote, such as a row's key. Anything else is None."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= longest else None


def write_number(number: float) -> str:
    """A challenge rating of 0.25 reads “1/4”."""
    if 0 < number < 1 and (fraction := Fraction(number).limit_denominator(8)) == number:
        return str(fraction)
    return str(int(number) if number == int(number) else number)


def split_list(typed: str) -> list[str]:
    return [part.strip() for part in _SEPARATORS.split(typed) if part.strip()]


class TypedField(forms.Field):
    """Text in the box, a value in `cleaned_data`, and None for an empty box."""

    max_length = 20_000

    def read(self, typed: str) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        raise NotImplementedError

    def to_python(self, value: Any) -> Any:
        typed = "" if value is None else str(value).strip()
        if self.initial is not None and typed == self.prepare_value(self.initial):
            # An imported value can be one that nobody could type. Left alone, it must survive.
            return self.initial
        if len(typed) > self.max_length:
            raise forms.ValidationError(f"This can be at most {self.max_length:,} characters long.")
        return self.read(typed) if typed else None

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else self.write(value)


class NumberField(TypedField):
    def __init__(self, *, whole: bool = True, signed: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.whole, self.signed = whole, signed

    def read(self, typed: str) -> int | float:
        number = read_number(typed)
        if self.whole and not isinstance(number, int):
            raise forms.ValidationError(f"“{typed}” is not a whole number.")
        return number

    def write(self, value: float) -> str:
        return f"{value:+}" if self.signed else write_number(value)


class ListField(TypedField):
    def read(self, typed: str) -> list[str]:
        return split_list(typed)

    def write(self, value: list[Any]) -> str:
        return ", ".join(map(str, value))


class LinesField(TypedField):
    """A list whose items may have commas in them."""

    widget = forms.Textarea(attrs={"rows": 4})
    max_length = 50_000

    def read(self, typed: str) -> list[str]:
        return [line.strip() for line in typed.splitlines() if line.strip()]

    def write(self, value: list[str]) -> str:
        return "\n".join(value)


class PairsField(TypedField):
    """Names with numbers, either way round. With `flags`, a name may stand alone, and is then true."""

    def __init__(self, *, flags: bool = False, signed: bool = False, example: str = "fire 5", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.flags, self.signed, self.example = flags, signed, example

    def read(self, typed: str) -> dict[str, int | bool]:
        pairs: dict[str, int | bool] = {}
        for part in split_list(typed):
            name, number = self.read_pair(_plain(part).lower()[:200])
            if name in pairs:
                raise forms.ValidationError(f"“{name}” is listed twice.")
            pairs[name] = number
        return pairs

    def read_pair(self, part: str) -> tuple[str, int | bool]:
        if found := _NAME_FIRST.fullmatch(part) or _NUMBER_FIRST.fullmatch(part):
            return found["name"], int(found["number"].replace(" ", ""))
        if self.flags and not any(character.isdigit() for character in part):
            return part, True
        raise forms.ValidationError(f"“{part}” needs a name and a number. Write it like {self.example}.")

    def write(self, value: dict[str, int | bool]) -> str:
        sign = "+" if self.signed else ""
        listed = {name: number for name, number in value.items() if number is not False}
        return ", ".join(name if number is True else f"{name} {number:{sign}}" for name, number in listed.items())
