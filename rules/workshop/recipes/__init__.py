"""The rules that ship as documents. A file's name is its rule's id."""

from functools import cache
from importlib.resources import files

from rules.workshop.checking import read_file
from rules.workshop.document import RuleDocument


@cache
def recipes() -> dict[str, RuleDocument]:
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".json")), key=lambda f: f.name)
    return {file.name.removesuffix(".json"): read_file(file.read_bytes()) for file in found}
