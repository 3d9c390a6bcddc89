"""Writing `Data/systems/recamara`. A new copy is made whole beside the old one, and then takes its name."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from recamara.gateway.http.packages import package_files

Outcome = Literal["installed", "updated", "current", "newer", "locked", "foreign", "linked"]

SYSTEM_ID = "recamara"
MANIFEST = "system.json"
ENTRY_POINT = "as-system.mjs"
"""The name of our script in every release, whichever folder it was in."""
LOCK = f"{SYSTEM_ID}.lock"
"""Foundry makes this file when a GM locks a package against updates."""
FILE_LIST = "installed-files.txt"
"""What the last install wrote. Any other file in the folder is the GM's, and outlives an update."""
WORK_FOLDER = ".recamara-update"


class _Manifest(msgspec.Struct):
    id: str
    version: str
    esmodules: list[str]


def system_folder(data_folder: Path) -> Path:
    return data_folder / "systems" / SYSTEM_ID


def version_in(folder: Path) -> tuple[int, ...] | None:
    """None unless the folder holds our package. The id is no proof, since Foundry makes it match the folder."""
    try:
        return _version_of((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return None


def _version_of(manifest_file: bytes) -> tuple[int, ...] | None:
    manifest = msgspec.json.decode(manifest_file.decode("utf-8-sig"), type=_Manifest)
    is_ours = manifest.id == SYSTEM_ID and any(Path(script).name == ENTRY_POINT for script in manifest.esmodules)
    return tuple(map(int, manifest.version.split("."))) if is_ours else None


def has_folder(data_folder: Path) -> bool:
    """Whether something has our system's name, or had it until an update was cut short."""
    target = system_folder(data_folder)
    return os.path.lexists(target) or os.path.lexists(target.parent / WORK_FOLDER / "old")


def install(data_folder: Path) -> Outcome:
    """Install or update. After an OSError, the copy that was there is as it was."""
    target = system_folder(data_folder)
    work = target.parent / WORK_FOLDER
    if _is_link(data_folder) or _is_link(target.parent) or _holds_links(target) or _holds_links(work):
        return "linked"
    _clear_up(work, target)
    files = package_files("system")
    files[FILE_LIST] = "\n".join(sorted(files)).encode()
    is_update = target.exists()
    if is_update and (reason := _reason_to_leave(target, files, _version_of(files[MANIFEST]) or ())):
        return reason
    try:
        _write(work / "new", files)
        if is_update:
            _copy_the_gms_files(target, work / "new")
            target.rename(work / "old")
        (work / "new").rename(target)
    finally:
        with suppress(OSError):
            _clear_up(work, target)
    return "updated" if is_update else "installed"


def _reason_to_leave(target: Path, files: dict[str, bytes], our_version: tuple[int, ...]) -> Outcome | None:
    version = version_in(target)
    if version is None:
        return "foreign"
    if version > our_version:
        return "newer"
    if all((target / name).is_file() and (target / name).read_bytes() == content for name, content in files.items()):
        return "current"
    return "locked" if (target / LOCK).exists() else None


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _copy_the_gms_files(old: Path, new: Path) -> None:
    file_list = old / FILE_LIST
    ours = file_list.read_text("utf-8", "replace").splitlines() if file_list.exists() else []
    for file in old.rglob("*"):
        name = file.relative_to(old)
        if file.is_file() and name.as_posix() not in ours and not (new / name).is_file():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, new / name)


def _clear_up(work: Path, target: Path) -> None:
    """Put the old copy back if the new one never took its place, as after a power cut, and remove what is left."""
    if (work / "old").exists() and not target.exists():
        (work / "old").rename(target)
    if work.exists():
        shutil.rmtree(work)


def _is_link(path: Path) -> bool:
    """Unlike `is_symlink`, this also knows Windows' junctions."""
    return Path(os.path.realpath(path)) != Path(os.path.realpath(path.parent)) / path.name


def _holds_links(folder: Path) -> bool:
    return _is_link(folder) or any(map(_is_link, folder.rglob("*")))
