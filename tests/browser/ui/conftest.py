import pytest
from playwright.async_api import expect

from tests.browser.ui.stage import Stage

expect.set_options(timeout=30_000)


@pytest.fixture
async def stage(live, browser):
    """Fails the test on any script error or breach of the Content-Security-Policy."""
    stage = Stage(live, browser)
    yield stage
    for screen in stage.screens:
        await screen.page.context.close()
    assert [error for screen in stage.screens for error in screen.errors] == []
