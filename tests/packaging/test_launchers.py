"""The shell launchers, run for real. Only the download of uv's installer is made up."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib.metadata import distributions
from platform import python_version

import pytest
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

from tests.packaging.copies import CHECKOUT, assert_serves_its_files, copy_project, read_to_link
from tests.support.processes import environment

FOLDER = "Mis partidas (1) & más/Recámara"
LINUX, MACOS = "Recamara-Linux.sh", "Recamara-macOS.command"
INSTALLER = f'mkdir -p "$UV_UNMANAGED_INSTALL"; ln -s "{find_uv_bin()}" "$UV_UNMANAGED_INSTALL/uv"'

(PYTHONS,) = re.findall(r'requires-python = "(.*)"', (CHECKOUT / "server/launchers/launch.py").read_text("utf-8"))

runs_python = pytest.mark.skipif(python_version() not in SpecifierSet(PYTHONS), reason=f"needs Python {PYTHONS}")


class Computer:
    """Has Python and a few basic programs, but no uv."""

    def __init__(self, home):
        self.home = home
        self.project = copy_project(home / FOLDER)
        self.programs = home / "bin"
        self.programs.mkdir()
        for name in ["sh", "dirname", "mkdir", "ln"]:
            (self.programs / name).symlink_to(shutil.which(name))
        (self.programs / "python3").symlink_to(os.path.realpath(sys.executable))
        self.add_program("browser", "")
        self.add_program("curl", f"echo '{INSTALLER}'")
        self.environment = environment() | {
            "PATH": str(self.programs),
            "BROWSER": "browser",
            "DISPLAY": "",
            "WAYLAND_DISPLAY": "",
            "UV_CACHE_DIR": str(home / "cache"),
            "UV_PYTHON_DOWNLOADS": "never",
            "RECAMARA_DATA": str(home / "data"),
            "RECAMARA_PORT": "0",
        }

    def add_program(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def go_offline(self):
        self.add_program("curl", "exit 6")
        self.environment |= {"UV_OFFLINE": "1", "UV_CACHE_DIR": str(self.home / "empty cache")}

    def pin(self, name, version):
        versions = self.project / "server/launchers/versions.txt"
        versions.write_text(re.sub(f"(?m)^{name}==.*", f"{name}=={version}", versions.read_text()))

    def installed(self, name):
        (packages,) = self.project.glob("server/launchers/.venv/lib/*/site-packages")
        (found,) = distributions(name=name, path=[str(packages)])
        return found.version

    @contextmanager
    def double_click(self, launcher, typing=""):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        program = self.project / "server/launchers" / launcher
        with subprocess.Popen([program], cwd="/", env=self.environment, start_new_session=True, **pipes) as window:
            try:
                window.stdin.write(typing)
                window.stdin.flush()
                yield window
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(window.pid, signal.SIGKILL)

    def play(self, launcher, typing):
        """Start, check what is served, press Ctrl-C, and return what was printed."""
        with self.double_click(launcher, typing) as window:
            output, address, dashboard = read_to_link(window)
            assert_serves_its_files(address, dashboard, self.project)
            os.killpg(window.pid, signal.SIGINT)
            output += window.stdout.read()
            assert (window.wait(), "Everything is saved" in output) == (0, True), output
        return output

    def complaint(self, launcher):
        """What it says before it waits for Enter."""
        with self.double_click(launcher) as window:
            output = ""
            while not output.endswith("Press Enter to close. "):
                output += (letter := window.stdout.read(1))
                assert letter, output
            assert window.poll() is None
            window.communicate("\n")
            assert window.returncode == 1
        return output


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@runs_python
def test_it_installs_once_updates_when_the_copy_changes_and_works_offline_wherever_it_is_moved(computer):
    first = computer.play(LINUX, typing="2\nEl Ebro\n")
    assert all(said in first for said in ["Descargando uv", "Installing Recámara", "/t/el-ebro/"])

    page = computer.project / "server/recamara/web/dashboard/index.html"
    installed = page.read_text(encoding="utf-8") + "<!-- A newer version -->"
    page.write_text(installed, encoding="utf-8")
    os.utime(page, (1e9, 1e9))
    assert "Installing" in computer.play(LINUX, typing="1\n")

    computer.go_offline()
    computer.project = computer.project.rename(computer.home / "otra carpeta")
    offline = computer.play(LINUX, typing="1\n")
    assert ("Installing" in offline, "/t/el-ebro/" in offline) == (False, True)

    (computer.project / "server/recamara/newer.py").touch()
    assert "the earlier version is starting" in computer.play(LINUX, typing="1\n")


@runs_python
def test_it_installs_the_listed_versions_and_not_the_newest(computer):
    computer.pin("mdurl", "0.1.1")
    computer.play(LINUX, typing="2\nEl Ebro\n")
    assert computer.installed("mdurl") == "0.1.1"
    computer.pin("mdurl", "0.1.0")
    computer.play(LINUX, typing="1\n")
    assert computer.installed("mdurl") == "0.1.0"


@runs_python
def test_a_copy_installed_on_another_python_is_replaced_but_kept_while_that_fails(computer):
    python = computer.project / "server/launchers/.venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\necho The copy on Python 3.99\n")
    python.chmod(0o755)

    computer.environment["UV_OFFLINE"] = "1"
    with computer.double_click(LINUX) as window:
        assert window.communicate()[0].endswith("the earlier version is starting.\n\nThe copy on Python 3.99\n")

    del computer.environment["UV_OFFLINE"]
    computer.play(LINUX, typing="2\nEl Ebro\n")
    assert python.samefile(sys.executable)
    assert [folder.name for folder in computer.project.glob("server/launchers/.venv*")] == [".venv"]


def test_it_takes_only_the_pythons_that_the_workflow_tests():
    (tested,) = re.findall(r"python: \[(.*)\]", (CHECKOUT / ".github/workflows/tests.yml").read_text("utf-8"))
    taken = SpecifierSet(PYTHONS).filter(f"3.{minor}" for minor in range(100))
    assert list(taken) == re.findall(r"3\.\d+", tested)


@runs_python
def test_a_first_start_with_no_internet_says_so_in_both_languages_and_waits(computer):
    computer.go_offline()
    without_uv = computer.complaint(LINUX)
    (computer.programs / "uv").symlink_to(find_uv_bin())
    with_uv = computer.complaint(LINUX)
    assert ("uv could not be downloaded" in without_uv, "The installation failed" in with_uv) == (True, True)
    for output in (without_uv, with_uv):
        assert "conexión a internet" in output


def test_on_a_mac_uv_is_told_not_to_try_the_systems_python(computer):
    computer.add_program("uv", 'printf "%s\\n" "$@"')
    with computer.double_click(MACOS) as window:
        script = str(computer.project / "server/launchers/launch.py")
        assert window.stdout.read().splitlines() == ["run", "--managed-python", "--script", script]


def test_a_launcher_taken_out_of_its_folder_says_so(computer):
    (computer.project / "pyproject.toml").unlink()
    assert "has to stay in its folder" in computer.complaint(LINUX)


def test_from_a_file_manager_it_opens_a_terminal(computer):
    computer.add_program("konsole", 'printf "%s\\n" "$@"')
    computer.environment["DISPLAY"] = ":9"
    with computer.double_click(LINUX) as window:
        assert window.stdout.read().splitlines() == ["-e", "sh", str(computer.project / "server/launchers" / LINUX)]


def test_the_windows_launcher_has_crlf_and_every_label_that_it_jumps_to():
    script = (CHECKOUT / "server/launchers/Recamara-Windows.bat").read_bytes().decode()
    assert script.startswith("@echo off\r\n")
    assert script.count("\n") == script.count("\r\n")
    assert set(re.findall(r"goto (\w+)", script)) == set(re.findall(r"^:(\w+)", script, re.MULTILINE))
