"""Links that are wrong, revoked, stalled or cut."""

import asyncio
from contextlib import suppress

from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_sombra, link_for
from tests.support.sockets import until

# Notes each socket that the page opens and when, and each notice that it puts in the banner.
SPY = """
window.sockets = [];
window.notices = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.openedAt = Date.now();
    this.addEventListener("close", () => (this.gone = true));
  }
};
new MutationObserver((changes) => {
  notices += changes.filter(({ target, addedNodes }) => target.className === "banner" && addedNodes.length).length;
}).observe(document, { childList: true, subtree: true });
"""


class Cable:
    """A relay to the test's server, which can swallow what goes either way while both ends think that all is well."""

    def __init__(self, live):
        self.live = live
        self.swallowed = set()
        self.lost = b""
        self.unplugged = False
        self._ends = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def through(self, link):
        return link.replace(f":{self.live.port}/", f":{self._server.sockets[0].getsockname()[1]}/")

    def cut(self):
        for end in self._ends:
            end.close()

    async def _join(self, from_page, to_page):
        if self.unplugged:
            return to_page.close()
        self._ends.append(to_page)
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.live.port)
            self._ends.append(to_server)
            await asyncio.gather(self._carry("up", from_page, to_server), self._carry("down", from_server, to_page))
        return to_page.close()

    async def _carry(self, way, reader, writer):
        """A connection that has lost something never carries what was sent after it."""
        broken = False
        while data := await reader.read(2**16):
            if broken := broken or way in self.swallowed:
                self.lost += data
            else:
                writer.write(data)
        if way not in self.swallowed:
            writer.close()


async def watched(visit):
    """Someone whose sockets are noted, and whose clock the test can move."""
    person = await visit()
    await person.page.context.add_init_script(SPY)
    await person.page.clock.install(time=0)
    return person


@in_sombra
async def test_a_wrong_or_revoked_link_is_refused_plainly_and_never_retried(visit, table, socket):
    made = await socket.ask("create_link", role="player", user="ana")
    stranger, ana = await watched(visit), await watched(visit)
    await stranger.page.goto(table.link[:-4] + "zzzz")
    await ana.follow(made["url"])
    await socket.ask("revoke_link", link=made["link"]["id"])

    for person in stranger, ana:
        await expect(person.page.get_by_role("alert")).to_contain_text("revoked")
        await person.page.clock.run_for(120_000)
        assert await person.page.evaluate("sockets.length") == 1
        await expect(person.page.locator(".status, .character")).to_have_count(0)


async def test_connected_shows_only_after_the_welcome(visit, table):
    gm, held = await visit(), []

    def hold(route):
        server = route.connect_to_server()
        server.on_message(lambda frame: route.send(frame) if held else held.append(lambda: route.send(frame)))

    await gm.page.route_web_socket("**/ws", hold)
    await gm.page.clock.install(time=0)
    await gm.page.goto(table.link)
    [welcome] = await until(lambda: held)
    await gm.page.clock.run_for(100)
    await expect(gm.status).to_have_text("Connecting…")
    welcome()
    await expect(gm.status).to_have_text("Connected")


@in_sombra
async def test_a_stalled_link_and_a_restart_lose_and_double_nothing(live, visit, table, socket):
    async with Cable(live) as cable:
        gm = await watched(visit)
        clock = gm.page.clock
        await gm.follow(cable.through(table.link))
        links = [await link_for(socket, "player", user) for user in ("ana", "bea", "iker", "leo", "max")]
        everyone = [gm, *[await visit(cable.through(link), beside=gm) for link in links]]
        ana = everyone[1]
        await gm.take("Thug")
        for person in everyone:
            person.may_go_offline = True
        # A jump fires each timer once at most, so it is not taken for an hour's silence.
        await clock.pause_at(3_600)

        # The wound arrives and its answer is lost. Ana's roll never arrives.
        cable.swallowed = {"down"}
        await gm.adjust_hp("wound", 5)
        await until(lambda: socket.events("hp_adjusted"))
        cable.swallowed = {"up", "down"}
        await ana.panel.locator("[data-trait]").first.click()
        await clock.run_for(21_100)
        for person in everyone:
            await expect(person.page.locator(".offline")).to_contain_text("No connection to the server")

        cable.unplugged = True
        cable.cut()
        await live.restart()
        socket = await table.connect()
        for person in everyone:
            await _until(person, "sockets.at(-1).gone")
        cable.unplugged, cable.swallowed = False, set()
        await clock.run_for(2_000)
        assert len({await person.page.evaluate("sockets.at(-1).openedAt") for person in everyone}) > 3

        await until(lambda: socket.events("rolled"))
        await clock.resume()
        for person in everyone:
            await person.connected()
            await expect(person.page.locator(".offline")).to_have_count(0)
            await expect(person.feed.locator("[data-event=rolled]")).to_have_count(1)
            assert await person.page.evaluate("notices") == 1
        await expect(gm.feed.locator("[data-event=hp_adjusted]")).to_have_count(1)
        await expect(gm.row("Thug")).to_contain_text("35/40")


async def _until(person, condition):
    """Playwright's own waiting needs the page's clock, which is stopped."""
    async with asyncio.timeout(30):
        while not await person.page.evaluate(condition):
            await asyncio.sleep(0.01)


@in_sombra
async def test_a_page_that_was_offline_catches_up_and_keeps_its_form(live, visit, table, socket):
    async with Cable(live) as cable:
        gm = await visit(cable.through(table.link))
        gm.may_go_offline = True
        await gm.open("new")
        await gm.fill(name="Effie", max_hp=30)
        cable.swallowed = {"down"}
        await socket.do("adjust_hp", character="sam", amount=-3)
        await socket.do("advance_clock", minutes=90)
        cable.swallowed = set()
        cable.cut()

        await expect(gm.cards.first).to_contain_text("The clock moves on 1 h 30 min")
        await expect(gm.row("Sam")).to_contain_text("37/40")
        await gm.submit()
        await expect(gm.row("Effie")).to_be_visible()
        await expect(gm.cards).to_have_count(2)


async def test_a_phone_that_is_picked_up_reconnects_without_waiting(live, visit, table):
    async with Cable(live) as cable:
        person = await watched(visit)
        await person.follow(cable.through(table.link))
        person.may_go_offline = True
        await person.page.clock.pause_at(3_600)
        cable.cut()
        await _until(person, "sockets[0].gone")
        await person.page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
        assert await person.page.evaluate("sockets.length") == 2


@in_sombra
async def test_a_phone_shows_the_card_of_a_shot_whose_answer_was_lost(live, visit, socket):
    async with Cable(live) as cable:
        ana = await visit(cable.through(await link_for(socket, "player", "ana")), viewport=PHONE)
        ana.may_go_offline = True
        await ana.tab("combat")
        cable.swallowed = {"down"}
        await ana.do("shoot")
        await until(lambda: b'"type":"ok"' in cable.lost)
        await socket.do("advance_clock", minutes=1)
        cable.swallowed = set()
        cable.cut()
        await expect(ana.latest).to_contain_text("Sam shoots")


async def test_a_page_reloaded_while_it_waits_says_what_became_of_its_command(live, visit, socket):
    async with Cable(live) as cable:
        ana = await visit(cable.through(await link_for(socket, "player", "ana")), viewport=PHONE)

        async def shoot_and_reload(swallowed, arrived):
            await ana.tab("combat")
            cable.swallowed = {swallowed}
            await ana.do("shoot")
            await until(arrived)
            cable.swallowed = set()
            await ana.page.reload()

        await shoot_and_reload("up", lambda: cable.lost)
        await expect(ana.page.locator(".toast")).to_contain_text("was not done")
        await shoot_and_reload("down", lambda: b'"type":"ok"' in cable.lost)
        await expect(ana.latest).to_contain_text("Sam shoots")
        await socket.settle()
        assert len(socket.events("shot")) == 1
