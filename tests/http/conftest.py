from contextlib import ExitStack, closing
from functools import partial

import pytest

from .rig import Rig


@pytest.fixture
def make_rig():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(closing(Rig(*arguments, **options)))


@pytest.fixture(params=["serve", "transport"])
def shell(request, make_rig):
    """Makes a rig, with each shell in turn."""
    return partial(make_rig, request.param)


@pytest.fixture
def served(make_rig):
    return make_rig("serve")
