"""Chromium without what older Safaris lack. That the source needs nothing else is `js/unit/browsers.test.mjs`."""

from zipfile import ZIP_DEFLATED, ZipFile

from playwright.async_api import expect

from tests.browser.clocks import stop_clock
from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for

IOS_16 = """
delete Map.groupBy; delete URL.canParse; delete URLSearchParams.prototype.size;
delete Element.prototype.checkVisibility; delete Navigator.prototype.userActivation; delete window.DecompressionStream;
for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
const set = Element.prototype.setAttribute;
Element.prototype.setAttribute = function (name, value) { if (name !== "popover") set.call(this, name, value); };
"""


async def test_a_player_plays_on_ios_16(visit, socket):
    ana = await visit(viewport=PHONE)
    await ana.page.add_init_script(IOS_16)
    await ana.follow(await link_for(socket, "player", "ana"))
    await ana.panel.locator("[data-trait=luck]").click()
    await expect(ana.latest).to_contain_text("Luck")
    await socket.do("set_counter", character="sam", weapon="gun", marks=1, dry=True)
    await stop_clock(ana.page)
    await socket.do("shoot", character="sam", weapon="gun")
    await expect(ana.page.locator(".rc-click")).to_be_in_viewport()
    await expect(ana.page.locator(".too-old")).to_be_hidden()


async def test_a_gm_on_ios_16_is_told_why_a_zip_does_not_open(visit, table, tmp_path):
    gm = await visit()
    await gm.page.add_init_script(IOS_16)
    await gm.follow(table.link)
    with ZipFile(tmp_path / "case.zip", "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("case.md", "# Case")
    await gm.drop(gm.page.locator("body"), {"case.zip": (tmp_path / "case.zip").read_bytes()})
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("This browser cannot open a ZIP")


async def test_an_older_browser_is_told_what_the_page_needs_even_if_it_cannot_read_the_script(visit, table):
    old = await visit(viewport=PHONE)
    await old.page.add_init_script("delete Array.prototype.toSorted")
    await old.page.route("**/all.mjs", lambda route: route.fulfill(body="", content_type="text/javascript"))
    await old.page.goto(table.link)
    await expect(old.page.locator(".too-old")).to_be_in_viewport()
    await expect(old.page.locator(".too-old p")).to_contain_text(["necesita iOS 16", "needs iOS 16"])
