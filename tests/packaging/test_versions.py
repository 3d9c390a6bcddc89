"""The list of versions that the launchers install. `tests/run pin` writes it."""

import re
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from tests.packaging.copies import CHECKOUT, run

VERSIONS = "server/launchers/versions.txt"
PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
LINES = [line for line in (CHECKOUT / VERSIONS).read_text("utf-8").splitlines() if not line.startswith("#")]
SYSTEMS = ["pc-windows-msvc", "apple-darwin", "unknown-linux-gnu"]


def test_it_holds_only_names_and_exact_versions():
    assert [line for line in LINES if not re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/@]+)?", line)] == []


@pytest.mark.parametrize("declared", PYPROJECT["project"]["dependencies"] + PYPROJECT["build-system"]["requires"])
def test_it_has_what_pyproject_asks_for(declared):
    wanted = Requirement(declared)
    listed = dict(re.findall(r"^(\S+)==(\S+)", "\n".join(LINES), re.MULTILINE)).get(canonicalize_name(wanted.name))
    assert listed and listed in wanted.specifier, "run `tests/run pin`"


def test_these_tests_run_on_the_listed_versions():
    here = [pin for pin in map(Requirement, LINES) if not pin.marker or pin.marker.evaluate()]
    assert [str(pin) for pin in here if version(pin.name) not in pin.specifier] == []


@pytest.mark.parametrize("python", ["3.11", "3.12"])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_each_computer_needs_no_compiler_and_nothing_that_is_not_listed(processor, system, python):
    computer = ["--python-platform", f"{processor}-{system}", "--python-version", python]
    resolve = [find_uv_bin(), "pip", "compile", "pyproject.toml", VERSIONS, "--no-header", "--no-annotate"]
    needed = run(*resolve, *computer, "--only-binary=:all:", cwd=CHECKOUT).split()
    assert needed
    assert set(needed) <= {line.partition(" ;")[0] for line in LINES}
