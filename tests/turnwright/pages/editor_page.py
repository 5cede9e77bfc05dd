import html
import re

from tests.scraping import forms_in, text_of

SOUND = "Nothing is wrong with it."


class Editor:
    """`editor["Counter 1, name"] = "Luck"` types in the box with that label, or picks the choice with those words."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self._read(client.get(url))

    def _read(self, response):
        form = next(form for form in forms_in(response) if form.id == "editor")
        self.response, self.fields, self.names, self.choices = response, form.data, form.names, form.choices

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
    def buttons(self):
        """Their orders, by label."""
        found = re.findall(r'<button([^>]* name="do"[^>]*)>(.*?)</button>', self.response.text, re.DOTALL)
        given = [(dict(re.findall(r'([\w-]+)="([^"]*)"', html.unescape(tag))), text) for tag, text in found]
        return {a.get("aria-label") or html.unescape(re.sub("<[^>]*>", "", text)): a["value"] for a, text in given}

    def press(self, *labels):
        for label in labels:
            self.do(self.buttons[label])

    @property
    def text(self):
        return text_of(self.response)
