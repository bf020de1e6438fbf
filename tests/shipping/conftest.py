import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import PATIENCE, chromium


@pytest.fixture
def page():
    """A tab in Chromium. `page.requested` lists every address that it asks for."""
    if not chromium():
        (pytest.fail if os.environ.get("METRICSLAB_REQUIRE_TOOLS") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium()) as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        yield page
