# /// script
# requires-python = ">=3.11,<3.13"
# ///
"""What the launchers run, under uv: install this copy of Recámara if it has changed, then start it.

It takes only what is tested: the Pythons above, and the packages' versions in `versions.txt`.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
SOURCES = ["server/recamara", "protocol", "foundry-module"]
VERSIONS = HERE / "versions.txt"
ENVIRONMENT = HERE / ".venv"
SET_ASIDE = HERE / ".venv-earlier"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENVIRONMENT / "installed.txt"


def fingerprint() -> str:
    """Goes by content, since unzipping a newer copy over this one may give its files older dates."""
    files = [PROJECT / "pyproject.toml", HERE / "launch.py", VERSIONS]
    files += (path for source in SOURCES for path in (PROJECT / source).rglob("*"))
    digest = hashlib.sha256()
    for path in sorted(files):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(os.fsencode(path.relative_to(PROJECT)) + path.read_bytes())
    return digest.hexdigest()


def uv(*arguments: str | Path) -> bool:
    return subprocess.call([os.environ["UV"], "--quiet", *arguments], cwd=HERE) == 0


def is_installed() -> bool:
    """An environment stops working when the Python that it was made from is removed."""
    return PYTHON.exists() and subprocess.call([PYTHON, "-Pc", "import recamara"], stderr=subprocess.DEVNULL) == 0


def is_on_this_python() -> bool:
    theirs = subprocess.check_output([PYTHON, "-Pc", "import sys; print(sys.version_info[:2])"], text=True)
    return theirs.strip() == str(sys.version_info[:2])


def install_packages() -> bool:
    # uv splits these two options at spaces, so the list goes by its name and not by its path.
    tested = [f"--constraints={VERSIONS.name}", f"--build-constraints={VERSIONS.name}"]
    # Hard links, uv's default, fail in folders that OneDrive keeps.
    options = ["--python", str(PYTHON), "--link-mode=copy", "--reinstall-package=recamara"]
    return uv("pip", "install", *options, *tested, PROJECT)


def install_afresh() -> bool:
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    return uv("venv", "--python", sys.executable, ENVIRONMENT) and install_packages()


def change_python() -> bool:
    """The copy that works is kept until the new one is whole."""
    shutil.rmtree(SET_ASIDE, ignore_errors=True)
    try:
        ENVIRONMENT.rename(SET_ASIDE)
    except PermissionError:  # Windows, while that copy is running.
        return False
    if install_afresh():
        shutil.rmtree(SET_ASIDE, ignore_errors=True)
        return True
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    SET_ASIDE.rename(ENVIRONMENT)
    return False


def install() -> bool:
    print("Instalando Recámara. Puede tardar unos minutos.\nInstalling Recámara. It may take a few minutes.\n")
    sys.stdout.flush()
    if not is_installed():
        return install_afresh()
    return install_packages() if is_on_this_python() else change_python()


def main() -> int:
    current = fingerprint()
    if not (is_installed() and STAMP.exists() and STAMP.read_text() == current):
        if install():
            STAMP.write_text(current)
        elif is_installed():
            print("\nNo se pudo actualizar: se abre la versión anterior.")
            print("The update failed: the earlier version is starting.\n", flush=True)
        else:
            print("\nNo se pudo instalar. La primera vez hace falta conexión a internet.")
            print("The installation failed. The first start needs an internet connection.")
            return 1
    # Ctrl-C reaches Recámara too, which needs a moment to finish what is in flight.
    signal.signal(signal.SIGINT, lambda *_: None)
    # The `recamara` program holds this folder's path, and would break if the folder were moved.
    return subprocess.call([PYTHON, "-Pc", "from recamara.cli import main; main()"])


if __name__ == "__main__":
    sys.exit(main())
