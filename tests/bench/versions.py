"""The versions of Recámara that are measured side by side."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Version:
    name: str
    python: Path

    @property
    def program(self):
        return self.python.with_name("recamara")

    def create_tables(self, data, count, game="hardboiled"):
        """The id and GM's token of each. A version makes its own, since it cannot read a later one's data."""
        script = (
            "import json, pathlib, sys; from recamara.storage import create_table; data = pathlib.Path(sys.argv[1]);"
            f"print(json.dumps([create_table(data, f'table {{n}}', {game!r}) for n in range({count})]))"
        )
        return json.loads(_run(self.python, "-c", script, data))


CURRENT = Version("Now", Path(sys.executable))


def install(commit, folder):
    """A commit from the history, on this Python and on the same versions of the libraries that both use."""
    uv, python = Path(sys.executable).with_name("uv"), folder / "venv" / "bin" / "python"
    source, pins = folder / "source.tar.gz", folder / "pins.txt"
    folder.mkdir()
    _run("git", "-C", CHECKOUT, "archive", "--prefix=source/", "--output", source, commit)
    pins.write_text(_run(uv, "pip", "freeze", "--python", sys.executable, "--exclude-editable"))
    _run(uv, "venv", "--python", sys.executable, folder / "venv")
    _run(uv, "pip", "install", "--python", python, "--compile-bytecode", "--constraints", pins, source)
    return Version(commit, python)


def _run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout
