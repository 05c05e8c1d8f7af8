import pytest

from tests.support import ScriptedPlay


@pytest.fixture
def play():
    return ScriptedPlay()
