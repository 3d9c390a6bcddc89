"""The address that `recamara` gives the browser, which anyone may read in the process list."""

import os
import time

from recamara.storage import tickets
from tests.support.web import get

TARGET = "/t/noir/#token=0123456789abcdef"


async def test_a_ticket_leads_to_its_link_once(live):
    ticket = tickets.issue(live.data, TARGET)
    first, second = [await get(live.url, f"/open/{ticket}") for _ in range(2)]
    assert (first.status, first.headers["Location"]) == (303, TARGET)
    assert (second.status, second.headers["Location"]) == (410, None)
    assert all(words in second.body.decode() for words in ("window", "ventana"))


async def test_one_that_no_browser_came_for_expires(live):
    ticket, then = tickets.issue(live.data, TARGET), time.time() - tickets.SECONDS - 1
    (file,) = (live.data / tickets.FOLDER).iterdir()
    os.utime(file, (then, then))
    assert (await get(live.url, f"/open/{ticket}")).status == 410
    assert not file.exists()


async def test_a_mistyped_one_opens_nothing_and_spends_no_other(live):
    assert (await get(live.url, "/open/nothing")).status == 410
    ticket = tickets.issue(live.data, TARGET)
    assert (await get(live.url, f"/open/{ticket[:-1]}")).status == 410
    assert (await get(live.url, f"/open/{ticket}")).status == 303


def test_the_data_folder_holds_neither_the_ticket_nor_the_link(tmp_path):
    ticket = tickets.issue(tmp_path, TARGET)
    (file,) = (tmp_path / tickets.FOLDER).iterdir()
    assert not any(secret.encode() in file.name.encode() + file.read_bytes() for secret in (ticket, TARGET[-16:]))
