import pytest

from tests.browser.dashboard.people import Person


@pytest.fixture
async def visit(browser, live):
    """Seat someone by their link. The test fails if their console has complained by the end of it."""
    people = []

    async def visit(link=None, **options):
        people.append(person := await Person.arrive(browser, **options))
        return await person.follow(link) if link else person

    yield visit
    for person in people:
        await person.page.context.close()
    assert [error for person in people for error in person.errors] == []
