"""Copies of the project outside the checkout, and checks on a server started from one."""

import io
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from recamara.gateway.http.packages import KINDS, package_files
from recamara.gateway.http.responses import servable_files

CHECKOUT = Path(__file__).parents[2]
ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)(/t/[^/]+/)#token=")


def copy_project(destination):
    """What a user downloads, as it stands in the work tree."""
    shutil.copytree(
        CHECKOUT,
        destination,
        ignore=shutil.ignore_patterns(
            ".git", ".venv", ".uv", ".*_cache", ".hypothesis", "__pycache__", "tests", "dist"
        ),
    )
    return destination


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read_to_link(process):
    """The output up to the GM's link, with the server's address and the dashboard's path in that link."""
    output = ""
    for line in process.stdout:
        output += line
        if found := ADDRESS.search(line):
            return output, *found.groups()
    raise AssertionError(f"it ended without printing a link:\n{output}")


def get(url):
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read()


def served_package(address, kind):
    """The files that Foundry installs from a manifest's address."""
    manifest = json.loads(get(f"{address}/{kind}/{kind}.json"))
    assert manifest["download"] == f"{address}/{kind}.zip"
    archive = zipfile.ZipFile(io.BytesIO(get(manifest["download"])))
    return {name: archive.read(name) for name in archive.namelist()}


def assert_serves_its_files(address, dashboard_path, project):
    web = project / "server/recamara/web"
    assert get(address + dashboard_path) == (web / "dashboard/index.html").read_bytes()
    for name, file in servable_files(web).items():
        assert get(f"{address}/web/{name}") == file.read_bytes()
    for kind in KINDS:
        manifest = {f"{kind}.json": "has the server's address"}
        assert served_package(address, kind) | manifest == package_files(kind) | manifest
