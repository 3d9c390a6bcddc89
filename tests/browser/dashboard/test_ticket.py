"""The way in that `recamara` gives the browser."""

from playwright.async_api import expect

from recamara.addresses import link_url
from recamara.storage import tickets


async def test_a_ticket_opens_the_dashboard_and_a_reload_stays_in(live, table, visit):
    ticket = tickets.issue(live.data, link_url("", table.id, table.token))
    gm = await visit(f"{live.url}/open/{ticket}")
    await gm.page.reload()
    await expect(gm.page.locator(".first-steps")).to_be_visible()
    assert gm.page.url == f"{live.url}/t/{table.id}/"
