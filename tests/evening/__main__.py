"""`tests/run foundry URL`, or `python -m tests.evening URL`. It imports nothing of the tests' but Playwright."""

import asyncio
import shutil
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click
from playwright.async_api import Error, async_playwright

from tests.evening.evening import Evening
from tests.evening.seat import Refused, foundry_address


async def installed_browser(playwright, headless):
    """Windows always has Edge. None is downloaded."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    for choice in [{"channel": "chrome"}, {"channel": "msedge"}, {"executable_path": chromium}]:
        with suppress(Error):
            return await playwright.chromium.launch(headless=headless, **choice)
    raise Refused("No Chrome, Edge or Chromium would start. Install one or, with no screen, use --headless.")


async def play(address, folder, headless, **options):
    async with async_playwright() as playwright, await installed_browser(playwright, headless) as browser:
        return await Evening(browser, address, folder, **options).play()


@click.command()
@click.argument("url")
@click.option("--gm", default="Gamemaster", show_default=True, help="The world's only user.")
@click.option("--password", "ask_password", is_flag=True, help="Ask for that user's password.")
@click.option("--headless", is_flag=True, help="Open no windows. Foundry's map is very slow without a graphics card.")
@click.option("--patience", default=60, show_default=True, help="How many seconds to wait for each thing.")
@click.option("--out", type=Path, default="dist", show_default=True, help="Where to make the report's folder.")
def main(url, gm, ask_password, headless, patience, out):
    """Play a short evening in a new, empty world of the Foundry at URL, which you then throw away."""
    sys.stdout.reconfigure(errors="replace")
    password = click.prompt(f"The password of {gm}", hide_input=True) if ask_password else ""
    folder = out / f"evening-{datetime.now().astimezone():%Y%m%d-%H%M%S}"
    try:
        worked = asyncio.run(play(foundry_address(url), folder, headless, gm=gm, password=password, patience=patience))
    except (Refused, AssertionError, Error) as error:
        raise click.ClickException(str(error)) from None
    print(f"The report and the screenshots are in {folder.resolve()}")
    sys.exit(not worked)


if __name__ == "__main__":
    main()
