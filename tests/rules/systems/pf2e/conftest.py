import pytest


@pytest.fixture
def t(pf2e):
    return pf2e
