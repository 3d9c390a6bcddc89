import pytest

from tests.browser.dashboard.people import Person
from tests.browser.dashboard.scenes import sheet


@pytest.fixture
async def visit(browser, live):
    """Seat someone by their link, in a browser of their own or in a new tab `beside` someone.

    The test fails if anyone's console has complained by the end of it.
    """
    people = []

    async def visit(link=None, beside=None, **options):
        person = Person(await beside.page.context.new_page()) if beside else await Person.arrive(browser, **options)
        people.append(person)
        return await person.follow(link) if link else person

    yield visit
    for person in people:
        await person.page.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def game():
    """The table's, unless the test is marked `in_sombra` or `in_both_games`."""
    return "hardboiled"


@pytest.fixture
async def table(live, game):
    return await live.table(game, "Muelle 13")


@pytest.fixture
async def socket(table, game):
    """The GM's socket at a table with Ana's Sam and a thug: for setting a scene, and for checking what was saved."""
    socket = await table.connect()
    await socket.do("put_character", character=sheet("Sam", game, owners=["ana"]))
    await socket.do("put_character", character=sheet("Thug", game))
    return socket


@pytest.fixture
async def gm(visit, table, socket):
    """The GM's page at that table."""
    person = await visit(table.link)
    await person.feed.locator(".older .nothing").wait_for()
    return person
