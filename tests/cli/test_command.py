"""The command as a whole: its help, its version, and what it imports."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from recamara.cli import COMMANDS, app
from recamara.gateway.http.packages import KINDS, package_files
from tests.support.processes import environment

CHECKOUT = Path(__file__).parents[2]
VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
LIST_IMPORTS = """
import atexit, sys, recamara.cli
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
recamara.cli.main()
"""


@pytest.mark.parametrize("kind", KINDS)
def test_a_foundry_manifest_takes_its_version_from_pyproject(kind):
    assert "version" not in json.loads((CHECKOUT / f"foundry-module/{kind}.json").read_bytes())
    assert json.loads(package_files(kind)[f"{kind}.json"])["version"] == VERSION


def test_the_version_is_printed_alone():
    assert CliRunner().invoke(app, ["--version"]).output == f"{VERSION}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_and_has_its_help(name):
    assert f"\n  {name} " in CliRunner().invoke(app, ["--help"]).output
    assert app.get_command(click.Context(app), name).name == name
    assert CliRunner().invoke(app, [name, "--help"], catch_exceptions=False).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], {"recamara_protocol", "recamara.storage"}),
        (["schema"], {"recamara.storage"}),
        (["table", "list"], set()),
        (["backup", "--help"], set()),
    ],
)
def test_a_command_that_serves_nothing_does_not_import_the_server(tmp_path, arguments, unneeded):
    env = environment(RECAMARA_DATA=str(tmp_path))
    done = subprocess.run([sys.executable, "-c", LIST_IMPORTS, *arguments], capture_output=True, text=True, env=env)
    imported = set(done.stderr.split())
    assert (done.returncode, "recamara.cli" in imported) == (0, True)
    assert not imported & {"recamara.gateway", "websockets", "structlog", "rich", *unneeded}


def test_ctrl_c_gives_the_exit_code_that_the_launchers_expect(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr("recamara.cli.commands.schema.json_schema", interrupt)
    assert CliRunner().invoke(app, ["schema"]).exit_code == 130
