import pytest

from tests.rules.table import Table


@pytest.fixture
def dnd4e():
    return Table("dnd4e")


@pytest.fixture
def dnd5e():
    return Table("dnd5e")


@pytest.fixture
def pf2e():
    return Table("pf2e")


@pytest.fixture(params=["dnd4e", "dnd5e", "pf2e"])
def any_game(request):
    return request.getfixturevalue(request.param)
