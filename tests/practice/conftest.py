import pytest


@pytest.fixture(autouse=True)
def _no_progress(monkeypatch):
    monkeypatch.setenv("METRICSLAB_PROGRESS", "off")


@pytest.fixture
def own_registry(monkeypatch):
    """Whatever a test registers is forgotten afterwards."""
    monkeypatch.setattr("metricslab.practice.registry._registered", {})
