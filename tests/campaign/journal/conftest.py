from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from campaign.journal.drafts import Draft
from campaign.journal.services import write_entry


@pytest.fixture
def url(campaign):
    return lambda name, *args: reverse(f"journal:{name}", args=[campaign.pk, *args])


@pytest.fixture
def write(campaign):
    return lambda user, title, **parts: write_entry(campaign.members.get(user=user), Draft(title=title, **parts))


@pytest.fixture
def photograph():
    file, exif = BytesIO(), Image.Exif()
    exif[0x010F], exif[0x0112] = "Secret camera", 6
    Image.new("RGB", (40, 20), "red").save(file, "JPEG", exif=exif)
    return file.getvalue()
