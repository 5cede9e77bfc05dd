import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture
def at(campaign):
    return lambda path: f"/c/{campaign.pk}/{path}"


@pytest.fixture
def preview(at):
    def send(client, text, **fields):
        return client.post(at("import/preview/"), {"file": SimpleUploadedFile("file", text.encode()), **fields})

    return send


@pytest.fixture
def store(at):
    def send(client, previewed, choose=None):
        """As the page's script does. `choose` has a side for some of the clashes, by their headings."""
        clashes = re.findall(
            r'(?s)data-clash="(.+?)">\s*<legend>(.+?)</legend>.+?value="(\w+)" checked', previewed.text
        )
        answers = {name: (choose or {}).get(heading, suggested) for name, heading, suggested in clashes}
        parcels = re.findall(r'data-parcel="([^"]+)"', previewed.text)
        return [client.post(at("import/store/"), {"parcel": parcel, **answers}).json() for parcel in parcels]

    return send
