"""Reads and fills in pages as a browser without scripts would."""

import html
import re
from html.parser import HTMLParser


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Editor(HTMLParser):
    """`editor["Counter 1, name"] = "Luck"` types in the box with that label, or picks the choice with those words."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url = client, url
        self._read(client.get(url))

    def _read(self, response):
        self.response, self.fields, self.names, self.choices = response, {}, {}, {}
        self._inside, self._open = False, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._inside = attributes.get("id") == "editor"
        elif self._inside and tag in ("input", "select", "textarea"):
            self._name = name = attributes["name"]
            self.fields[name], self.names[attributes.get("aria-label", name)] = attributes.get("value", ""), name
            self._open = tag
        elif tag == "option" and self._open in ("select", "option"):
            self._open, self._value = tag, attributes["value"]
            if "selected" in attributes:
                self.fields[self._name] = self._value

    def handle_data(self, data):
        if self._open == "option":
            self.choices.setdefault(self._name, {})[data] = self._value
        elif self._open == "textarea":
            self.fields[self._name] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def __getitem__(self, label):
        name = self.names[label]
        return {value: words for words, value in self.choices.get(name, {}).items()}.get(
            self.fields[name], self.fields[name]
        )

    def __setitem__(self, label, typed):
        name = self.names[label]
        self.fields[name] = self.choices[name][typed] if name in self.choices else typed
        self.do("")

    def do(self, order, **more):
        response = self.client.post(self.url, {**self.fields, "do": order, **more})
        if response.status_code != 302:
            self._read(response)
        return response

    @property
    def text(self):
        return text_of(self.response)
