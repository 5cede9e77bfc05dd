"""Reads pages as a browser without scripts would."""

import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


@dataclass
class Form:
    """`data` is what would be sent if nothing were changed. `names` are by label, and `choices` by name, then words."""

    id: str
    action: str
    buttons: str = ""
    data: dict = field(default_factory=dict)
    names: dict = field(default_factory=dict)
    choices: dict = field(default_factory=dict)
    boxes: set = field(default_factory=set)
    """The names of the fields that are typed in."""
    by_script: bool = False
    command: str = ""
    """On the table's screens, what the form sends, as JSON."""
    ticks: dict = field(default_factory=dict)
    """By name, the values of the tick boxes and radio buttons."""
    required: set = field(default_factory=set)
    submits: list = field(default_factory=list)
    """For each button, what it adds to `data`."""


def forms_in(response):
    reader = _FormReader()
    reader.feed(response.text)
    return reader.forms


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.form, self.inside = [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = Form(
                given.get("id", ""), given.get("action", "").partition("#")[0], by_script="hx-post" in given
            )
            self.form.command = given.get("data-command", "")
            self.forms.append(self.form)
        if not self.form:
            return
        if tag in ("input", "select", "textarea") and "name" in given:
            self.name = given["name"]
            if tag != "select" and given.get("type") not in ("hidden", "checkbox", "radio", "file"):
                self.form.boxes.add(self.name)
            self.form.names[given.get("aria-label", self.name)] = self.name
            if "required" in given:
                self.form.required.add(self.name)
        if tag == "button" and given.get("type") != "button":
            self.form.submits.append({given["name"]: given.get("value", "")} if "name" in given else {})
        if tag == "input" and "name" in given:
            self._read_input(given)
        elif tag == "option":
            self.value = given.get("value", "")
            if "selected" in given or self.name not in self.form.data:
                self.form.data[self.name] = self.value
        elif tag == "textarea":
            self.form.data[self.name] = ""
        if tag in ("option", "textarea", "button"):
            self.inside = tag

    def _read_input(self, given):
        if given.get("type") not in ("checkbox", "radio"):
            self.form.data[self.name] = given.get("value", "")
            return
        self.form.ticks.setdefault(self.name, []).append(given.get("value", "on"))
        if "checked" in given:
            earlier = self.form.data.get(self.name, [])  # A hidden field may have the same name.
            self.form.data[self.name] = [
                *([earlier] if isinstance(earlier, str) else earlier),
                given.get("value", "on"),
            ]

    def handle_data(self, text):
        if self.inside == "option":
            self.form.choices.setdefault(self.name, {})[text] = self.value
        elif self.inside == "textarea":
            self.form.data[self.name] = text.removeprefix("\n").replace("\n", "\r\n")
        elif self.inside == "button":
            self.form.buttons += text

    def handle_endtag(self, tag):
        if tag in (self.inside, "select"):
            self.inside = None
        elif tag == "form":
            self.form = None
