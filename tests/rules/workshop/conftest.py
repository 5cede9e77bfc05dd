import pytest

from tests.rules.workshop.building import adopt


@pytest.fixture
def t(dnd4e):
    return dnd4e


@pytest.fixture
def write(t):
    """Adopts a rule made of these parts, as `x-rule`."""
    return lambda **parts: adopt(t, parts)
