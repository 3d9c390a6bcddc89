import pytest

from tests.support.cast import seat_cast
from tests.support.sockets import until


@pytest.fixture
async def table(live):
    """A Hardboiled table with the cast in entries 1 to 3, and no one connected."""
    table = await live.table()
    gm = await table.connect()
    await seat_cast(gm)
    await gm.close()
    await until(lambda: not live.server.lobby.rooms)
    return table
