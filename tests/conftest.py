import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
async def live(tmp_path):
    """A running server: see `tests.support.live`."""
    # Imported here so that the pure packages' tests do not depend on the server.
    from tests.support.live import Live

    async with Live(tmp_path / "data") as running:
        yield running
