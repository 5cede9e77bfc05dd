import pytest

from tests.rules.table import Table


@pytest.fixture
def t(dnd5e):
    return dnd5e


@pytest.fixture
def revised():
    return Table("dnd5e", edition="2024")
