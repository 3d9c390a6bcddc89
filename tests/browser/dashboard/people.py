"""People at the dashboard, each with a browser of their own."""

from playwright.async_api import expect

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 780}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


class Person:
    """A page, with the few things that every test does on one. `errors` is what its console has complained of."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.may_go_offline = False
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.dialog = page.locator("dialog[open]").last
        self.panel = page.locator(".rc-panel")
        self.feed = page.locator(".entries")
        self.cards = self.feed.locator(".rc-card")
        self.status = page.locator(".status")
        self.names = page.locator(".character .name")
        self.latest = page.locator(".latest")

    def _hear(self, message):
        # The browser itself reports a socket that cannot connect or is closing, and no page can stop it.
        excused = self.may_go_offline and message.text.startswith("WebSocket ")
        if message.type in ("error", "warning") and not excused:
            self.errors.append(message.text)

    @classmethod
    async def arrive(cls, browser, *, viewport=LAPTOP, locale="en", theme="dark", **options):
        touch = {"has_touch": True, "is_mobile": True} if viewport is PHONE else {}
        context = await browser.new_context(viewport=viewport, locale=locale, color_scheme=theme, **touch, **options)
        context.set_default_timeout(PATIENCE_MS)
        return cls(await context.new_page())

    async def follow(self, link):
        await self.page.goto(link)
        await self.connected()
        return self

    async def connected(self):
        await expect(self.page.locator("body > .page")).to_have_attribute("data-status", "connected")

    async def elements(self):
        return await self.page.evaluate("document.querySelectorAll('*').length")

    def row(self, name):
        return self.page.locator(".character", has=self.page.locator(".name").get_by_text(name, exact=True))

    async def go(self, view):
        if view == "charts":
            await self.go("table")
            await self.turn_to("feed")
            await self.open("charts")
        else:
            await self.page.locator(f".masthead nav [href='#view={view}']").click()
        await expect(self.page.locator(f".view-{view}")).to_be_visible()

    async def turn_to(self, pane):
        """A wide page shows every pane already."""
        if self.page.viewport_size == PHONE:
            await self.page.locator(f".switcher [data-pane={pane}]").click()

    async def show_preparation(self):
        await self.page.locator(".filters [name=topic]").select_option("all")

    async def open(self, name):
        """Press the button in sight that opens this dialog."""
        await self.page.locator(f"[data-open={name}]:visible").click()

    async def take(self, name, tab=None):
        """Put a character in the GM's panel."""
        await self.turn_to("cast")
        folds = self.page.locator(".filed:not([open]) > summary")
        await self.row(name).or_(folds).first.wait_for()
        if not await self.row(name).count():
            await self.unfold(self.page.locator(".roster"))
        await self.row(name).locator("button.name").click()
        if tab:
            await self.tab(tab)

    async def tab(self, name):
        await self.panel.locator(f"[data-tab={name}]").click()

    async def tool(self, name, **fields):
        """Pick from the menu of the character in the panel. With `fields`, fill in the form that opens and send it."""
        await self.panel.locator(".rc-menu summary").click()
        await self.panel.locator(f"[data-tool={name}]").click()
        if fields:
            await self.fill(self.panel, **fields)
            await self.panel.locator("[type=submit]").click()

    async def unfold(self, scope):
        await scope.locator("details:not(.rc-menu)").evaluate_all("all => all.forEach((fold) => (fold.open = true))")

    async def do(self, command, scope=None):
        """Press the first button that gives this command."""
        await (scope or self.page).locator(f"[data-do={command}]:visible").first.click()

    async def gun_of(self, name):
        """Open the controls of the last gun in a row of the cast, and return them."""
        gun = self.row(name).locator(".gun").last
        await gun.locator(".gun-name").click()
        return self.panel.locator(f"[data-weapon='{await gun.get_attribute('data-gun')}']")

    async def hand_over(self, name, receiver):
        gun = await self.gun_of(name)
        await gun.locator("[name^=receiver]").select_option(label=receiver)
        await self.do("move_weapon", gun)

    async def adjust_hp(self, way, amount):
        await self.fill(self.panel, amount=amount)
        await self.panel.locator(f"[data-adjust={way}]").click()

    async def answer(self, kind, choice):
        await self.page.locator(f".rc-prompt[data-kind={kind}] [data-choice={choice}]:visible").first.click()

    async def add_row(self, kind, **fields):
        """Add a weapon, or a trait of the table's own, in the sheet editor."""
        await self.dialog.locator(f"[data-add={kind}]").click()
        await self.fill(self.dialog.locator(f"[data-row={kind}]").last, **fields)

    async def refusal(self, **fields):
        """Fill in the dialog on top and send it. Returns the message that it is expected to get."""
        await self.fill(**fields)
        await self.dialog.locator("[type=submit]").click()
        return self.dialog.get_by_role("alert")

    async def download(self, button):
        async with self.page.expect_download() as started:
            await self.page.locator(f"{button}:visible").last.click()
        return await started.value

    async def fill(self, scope=None, /, **fields):
        """Fill in fields by name: text, a select's label, True or False for a box, or a list of boxes' labels."""
        scope = scope or self.dialog
        for name, value in fields.items():
            control = scope.locator(f"[name='{name}']").first
            if name in ("target", "distance", "band"):
                await control.evaluate("control => control.closest('[data-fold=aim]')?.setAttribute('open', '')")
            if isinstance(value, bool):
                await control.set_checked(value)
            elif isinstance(value, list):
                for label in value:
                    await scope.locator(f"label:has([name='{name}'])", has_text=label).locator("input").check()
            elif await control.evaluate("control => control.localName") == "select":
                await control.select_option(label=value)
            else:
                await control.fill(str(value))

    async def submit(self, **fields):
        """Fill in the dialog on top and send it, which must close it."""
        dialog = await self.dialog.element_handle()
        await self.fill(**fields)
        await self.dialog.locator("[type=submit]").click()
        await dialog.wait_for_element_state("hidden")

    async def dismiss(self):
        dialog = await self.dialog.element_handle()
        await self.dialog.locator("> .dialog-close button").click()
        if discard := await dialog.query_selector("[data-do=discard]"):
            await discard.click()
        await dialog.wait_for_element_state("hidden")

    async def drop(self, target, files):
        """Drop files, given as {name: bytes}. Returns whether the page took them, or left them to the browser."""
        return await target.evaluate(
            """(target, files) => {
              const dataTransfer = new DataTransfer();
              for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
              const taken = (type) =>
                !target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
              return taken("dragover") && taken("drop");
            }""",
            [[name, list(data)] for name, data in files.items()],
        )

    async def invite(self, role, **fields):
        """Make a link by clicking, and return it."""
        await self.go("access")
        await self.open(f"link_{role}")
        await self.submit(**fields)
        link = await self.dialog.locator("[name=url]").input_value()
        await self.dismiss()
        await self.go("table")
        return link
