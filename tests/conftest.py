import gc

import ipywidgets
import pytest
from hypothesis import settings

from dragonwidgets.words.languages import names
from dragonwidgets.work.workers import Workers
from tests.kernel import Kernel
from tests.words.made_up import write_catalogues

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would look through all that was imported


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        # An expert for other rules then has one round of training, not seconds of it.
        patch.setattr("dragonwidgets.chances.experts._WORK", 1)
        yield


@pytest.fixture(scope="session")
def made_up_folder(tmp_path_factory):
    write_catalogues(folder := tmp_path_factory.mktemp("words"))
    return folder


@pytest.fixture
def made_up(made_up_folder, monkeypatch):
    """In this test `eo` and `he` are languages."""
    monkeypatch.setenv("DRAGONWIDGETS_WORDS", str(made_up_folder))
    names.cache_clear()
    yield
    names.cache_clear()


@pytest.fixture
def kernel(monkeypatch):
    """Boards built in this test run on a hand-wound clock, and their messages are counted."""
    yield Kernel(monkeypatch)
    for widget in reversed(list(ipywidgets.widgets.widget._instances.values())):
        widget.close()


@pytest.fixture
def threads(kernel, monkeypatch):
    """Jobs run on threads, as in a notebook. Without this they are done at once."""
    monkeypatch.setattr("dragonwidgets.hosts.notebook.host._threads", Workers())
