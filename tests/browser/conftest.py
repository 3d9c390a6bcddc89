import shutil

import pytest
from playwright.async_api import async_playwright


@pytest.fixture(scope="session")
async def browser():
    """The Chromium on PATH, or else Playwright's own. With neither, the tests fail."""
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        await chromium.close()
