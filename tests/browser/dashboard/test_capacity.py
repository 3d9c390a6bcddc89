"""The GM is warned before a limit is met."""

from playwright.async_api import expect

from recamara.rules.model import capacity


async def test_the_gm_is_warned_of_a_limit_until_they_do_as_it_says(visit, table, socket, monkeypatch):
    monkeypatch.setitem(capacity.ROOM, "cases", capacity.Room(5, 100))
    for number in range(4):
        await socket.do("write_case", case=f"case-{number}", title=f"Caso {number}")
    gm = await visit(locale="es")
    await gm.follow(table.link)
    warning = gm.page.locator(".nearly-full")
    await expect(warning).to_contain_text("Casos en juego: 4 de 5. Cierra los casos terminados")

    await socket.do("close_case", case="case-0")
    await expect(warning).to_have_count(0, timeout=20_000)
