"""Installed with pip outside the checkout, with nothing but its declared dependencies."""

import re
import subprocess
import sys
import venv
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.browser.conftest import browser  # noqa: F401
from tests.browser.dashboard.people import Person
from tests.browser.foundry import test_story
from tests.browser.foundry.conftest import Stage
from tests.packaging.copies import assert_serves_its_files, copy_project, read_to_link, run, served_package
from tests.support.processes import environment


def wheel(project):
    """`build` makes the wheel from the source distribution, which tries that too."""
    run(sys.executable, "-m", "build", "--no-isolation", project)
    (built,) = project.glob("dist/*.whl")
    return built


def git_url(project):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        run("git", *identity, *command, cwd=project)
    return f"git+{project.as_uri()}"


async def play_on_the_dashboard(chromium, link):
    gm = await Person.arrive(chromium)
    async with gm.page.context:
        await gm.follow(link)
        await gm.do("sample")
        await expect(gm.page.locator(".rc-casebook")).to_be_visible()
        await gm.go("table")
        await gm.names.first.click()
        await gm.tab("sheet")
        await gm.panel.locator("button[data-trait]").first.click()
        await expect(gm.feed.locator("[data-event=rolled]")).to_have_count(1)
    assert gm.errors == []


async def play_in_the_stand_in(chromium, live, module):
    """The story needs scripted dice, so its table is on this process's server, and only the package is the copy's."""
    async with AsyncExitStack() as stack:
        stage = Stage(chromium, live, stack, packages={"module": module})
        await test_story.test_the_gun_clicks_and_nothing_gave_it_away(stage, "hardboiled", 14)
        for person in stage.people:
            await person.check()


@pytest.mark.parametrize("package", [wheel, git_url])
async def test_an_installed_copy_plays_in_the_terminal_the_dashboard_and_foundry(tmp_path, package, browser, live):  # noqa: F811
    project = copy_project(tmp_path / "project")
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", package(project), cwd=tmp_path)
    project = project.rename(tmp_path / "moved away")

    elsewhere = {"cwd": tmp_path, "env": environment(PYTHONPATH="")}
    assert "Click! Lola pulls the trigger" in run(programs / "recamara", "demo", **elsewhere)

    serve = [programs / "recamara", "serve", "--data", tmp_path / "own", "--port", "0", "--game", "sombra"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8", **elsewhere) as server:
        try:
            output, address, dashboard = read_to_link(server)
            assert_serves_its_files(address, dashboard, project)
            await play_on_the_dashboard(browser, re.search(r"\S+#token=\S+", output)[0])
            await play_in_the_stand_in(browser, live, served_package(address, "module"))
        finally:
            server.terminate()
