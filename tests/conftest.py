import sys

import pytest

pytest.register_assert_rewrite("tests.support", "tests.rules.harness")


@pytest.fixture
async def live(tmp_path):
    """A running server: see `tests.support.live`."""
    # Imported here so that the pure packages' tests do not depend on the server.
    from tests.support.live import Live

    async with Live(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session", autouse=True)
def no_real_foundry(tmp_path_factory):
    """`recamara` would otherwise find, and write to, a Foundry on the computer that runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOUNDRY_VTT_DATA_PATH", str(tmp_path_factory.mktemp("no-foundry")))
        yield


@pytest.fixture(scope="session", autouse=True)
def same_examples_every_time():
    """Hypothesis draws from the constants of whichever of our modules happen to be imported, even when derandomized.

    Its examples would then depend on what the process had run before. It has no setting for this.
    """
    with pytest.MonkeyPatch.context() as patch:
        if "hypothesis" in sys.modules:
            from hypothesis.internal.conjecture import providers

            patch.setattr(providers, "_get_local_constants", providers.Constants)
        yield
