"""Finding Foundry's folder, and writing our system into it."""

import json
import shutil
from pathlib import Path

import pytest

from recamara.cli.foundry import folders
from recamara.cli.foundry.installing import FILE_LIST, WORK_FOLDER, has_folder, install, system_folder
from recamara.gateway.http.packages import package_files
from tests.cli.foundries import make_foundry, set_version, tree


@pytest.fixture
def folder(tmp_path):
    return make_foundry(tmp_path / "FoundryVTT")


@pytest.fixture
def target(folder):
    return system_folder(folder)


@pytest.fixture
def old_copy(folder, target):
    """An earlier version, with its script in another folder, and a file that today's lacks."""
    install(folder)
    set_version(target, "0.1.10")
    manifest = target / "system.json"
    manifest.write_text(manifest.read_text("utf-8").replace('"as-system.mjs"', '"foundry/as-system.mjs"'), "utf-8")
    (target / "ui").mkdir()
    (target / "ui/gone.mjs").write_text("// Only the earlier version has this.")
    (target / FILE_LIST).write_text((target / FILE_LIST).read_text() + "\nui/gone.mjs")
    return tree(folder)


@pytest.mark.posix
@pytest.mark.parametrize("place", [".local/share/FoundryVTT", "FoundryVTT"])
def test_linuxs_usual_places_are_found(tmp_path, monkeypatch, place):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("os.environ", {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / ".local/share")})
    made = make_foundry(tmp_path / place)
    assert folders.find_data_folder() == made


def test_the_usual_place_is_beside_other_programs_data(monkeypatch):
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH")
    place = folders.usual_places()[0].as_posix()
    assert place.endswith(("/AppData/Local/FoundryVTT", "/Application Support/FoundryVTT", "/share/FoundryVTT"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_options_json_leads_to_a_moved_folder(tmp_path, folder, encoding):
    moved = make_foundry(tmp_path / "Mis partidas ñ")
    options = json.dumps({"dataPath": str(moved.parent)}, ensure_ascii=False)
    (folder.parent / "Config/options.json").write_text(options, encoding)
    assert folders.data_folder_of(folder.parent) == moved
    shutil.rmtree(moved.parent)
    assert folders.data_folder_of(folder.parent) is None


@pytest.mark.parametrize("options", ["", "{", "[]", "{}", '{"dataPath": null}', '{"dataPath": ""}', '{"dataPath": 3}'])
def test_options_that_name_no_folder_leave_the_usual_one(folder, options):
    (folder.parent / "Config/options.json").write_text(options)
    assert folders.data_folder_of(folder.parent) == folder


@pytest.mark.parametrize("typed", ["{root}", ' "{root}" ', "'{root}/Data/'", "{root}/Data/systems", "{escaped} "])
def test_a_folder_is_read_as_people_paste_it(tmp_path, typed):
    folder = make_foundry(tmp_path / "Mis partidas")
    root = folder.parent.as_posix()
    assert folders.read_typed_folder(typed.format(root=root, escaped=root.replace(" ", "\\ "))) == folder


def test_a_folder_that_is_not_foundrys_is_not_taken(tmp_path):
    (tmp_path / "Data").mkdir()
    assert [folders.read_typed_folder(typed) for typed in (str(tmp_path), str(tmp_path / "no"), '""')] == [None] * 3


def test_it_installs_the_package_and_nothing_else_changes(folder, target):
    before = tree(folder.parent)
    assert install(folder) == "installed"
    package = package_files("system")
    assert {name: content for name, content in tree(target).items() if content and name != FILE_LIST} == package
    assert install(folder) == "current"
    shutil.rmtree(target)
    assert tree(folder.parent) == before


def test_an_update_drops_our_old_files_and_keeps_the_gms(folder, target, old_copy):
    (target / "mapas").mkdir()
    (target / "mapas/muelle.webp").write_bytes(b"a map")
    assert install(folder) == "updated"
    assert (target / "system.json").read_bytes() == package_files("system")["system.json"]
    assert ((target / "mapas/muelle.webp").read_bytes(), (target / "ui/gone.mjs").exists()) == (b"a map", False)


def test_a_damaged_file_is_mended(folder, target):
    install(folder)
    whole = tree(folder)
    (target / "web/lang/es.json").write_text("")
    assert (install(folder), tree(folder)) == ("updated", whole)


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        (lambda target: set_version(target, "10.0.0"), "newer"),
        (lambda target: (target / "recamara.lock").touch(), "locked"),
        (lambda target: (target / "system.json").unlink(), "foreign"),
        (lambda target: (target / "system.json").write_bytes(b"\xff"), "foreign"),
        (
            lambda target: (target / "system.json").write_text(
                '{"id": "recamara", "version": "0.0.1", "esmodules": ["mine.js"]}'
            ),
            "foreign",
        ),
        (lambda target: (shutil.rmtree(target), target.write_text("a file")), "foreign"),
    ],
)
def test_what_is_not_ours_to_replace_is_left_alone(folder, target, old_copy, change, outcome):
    change(target)
    before = tree(folder)
    assert (install(folder), tree(folder)) == (outcome, before)


@pytest.mark.posix
@pytest.mark.parametrize("name", ["", "systems", "systems/recamara", "systems/recamara/ui", f"systems/{WORK_FOLDER}"])
def test_no_link_is_followed(tmp_path, folder, old_copy, name):
    (link := folder / name).mkdir(exist_ok=True)
    elsewhere = link.rename(tmp_path / "elsewhere")
    link.symlink_to(elsewhere)
    before = tree(tmp_path)
    assert (install(folder), tree(tmp_path)) == ("linked", before)


@pytest.mark.parametrize(("method", "failing"), [("write_bytes", 1), ("write_bytes", 5), ("rename", 1), ("rename", 2)])
def test_a_failure_at_any_step_leaves_the_old_copy(folder, old_copy, monkeypatch, method, failing):
    real, calls = getattr(Path, method), []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, method, fail_once)
    with pytest.raises(OSError, match="No space"):
        install(folder)
    assert tree(folder) == old_copy
    assert install(folder) == "updated"


def test_an_update_that_was_killed_between_its_two_renames_is_finished(folder, target, old_copy):
    (target / "notes.txt").write_text("the GM's")
    (target.parent / WORK_FOLDER / "new").mkdir(parents=True)
    target.rename(target.parent / WORK_FOLDER / "old")
    assert (has_folder(folder), install(folder)) == (True, "updated")
    assert (target / "notes.txt").read_text() == "the GM's"
    assert not (target.parent / WORK_FOLDER).exists()
