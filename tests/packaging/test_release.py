"""The files of a release, built by the command that the workflow calls."""

import json
import tomllib
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from recamara.gateway.http.packages import KINDS, package_files
from tests.packaging.copies import CHECKOUT, run
from tests.packaging.release import release

VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
TAG = f"v{VERSION}"
REPOSITORY = "https://example.org/owner/name"
WHEEL = f"recamara-{VERSION}-py3-none-any.whl"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist") / TAG
    folder.mkdir()
    (folder / "from-an-earlier-run.zip").touch()
    run(CHECKOUT / "tests/run", "release", f"{REPOSITORY}.git", "--tag", TAG, "--out", folder.parent)
    return folder


def test_it_is_the_wheel_and_each_packages_zip_and_manifest(built):
    assert {file.name for file in built.iterdir()} == {WHEEL, "module.json", "module.zip", "system.json", "system.zip"}
    with ZipFile(built / WHEEL) as wheel:
        assert {"recamara/cli/__init__.py", "recamara_foundry/system.json"} <= set(wheel.namelist())


@pytest.mark.parametrize("kind", KINDS)
def test_a_manifest_downloads_its_own_release_and_looks_for_the_latest(built, kind):
    manifest = json.loads((built / f"{kind}.json").read_bytes())
    assert manifest["version"] == VERSION
    assert manifest["download"] == f"{REPOSITORY}/releases/download/{TAG}/{kind}.zip"
    assert manifest["manifest"] == f"{REPOSITORY}/releases/latest/download/{kind}.json"
    assert "verified" not in manifest["compatibility"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_zip_is_the_servers_package_with_the_releases_manifest_and_the_licence(built, kind):
    with ZipFile(built / f"{kind}.zip") as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    assert files == package_files(kind) | {f"{kind}.json": (built / f"{kind}.json").read_bytes()}
    assert files[json.loads(files[f"{kind}.json"])["license"]] == (CHECKOUT / "LICENSE").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([REPOSITORY, "--tag", "v0.0.1"], f"makes this release {TAG}, not v0.0.1"),
        (["git@example.org:owner/name.git"], "https://HOST/OWNER/NAME"),
        ([f"{REPOSITORY}/releases"], "https://HOST/OWNER/NAME"),
    ],
)
def test_a_wrong_tag_or_address_builds_nothing(tmp_path, arguments, cause):
    result = CliRunner().invoke(release, [*arguments, "--out", str(tmp_path)])
    assert (result.exit_code, cause in result.output, list(tmp_path.iterdir())) == (2, True, [])
