"""What import-linter does not hold: no circle of folders in the Python, and no file read by a rule."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[2]
READERS = {"files", "read_text", "read_bytes", "read_book", "importlib", "pkgutil", "shutil", "tempfile"}


def folder_imports():
    """By folder, the others that its own files import, even for a type or inside a function."""
    graph = grimp.build_graph("recamara", "recamara_protocol", cache_dir=None)
    packages = {
        ".".join(path.parent.relative_to(ROOT / top).parts)
        for top in ("server", "protocol")
        for path in (ROOT / top).rglob("__init__.py")
    }
    folder = {module: module if module in packages else module.rpartition(".")[0] for module in graph.modules}
    imports = defaultdict(set)
    for module, own in folder.items():
        imports[own] |= {folder[each] for each in graph.find_modules_directly_imported_by(module)} - {own}
    return imports


def circle(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_folders_import_each_other_however_long_the_way_round():
    imports = folder_imports()
    assert circle(imports) is None
    imports["recamara.rules.text"].add("recamara.formats")
    assert "recamara.formats" in circle(imports)


def reads(node):
    """The built-in `open` counts, and `resolution.open`, which opens a prompt, does not."""
    return getattr(node, "id", None) in {"open", *READERS} or getattr(node, "attr", None) in READERS


def readers(path):
    """The functions of a module that name a way to read a file. Its top level runs only at import."""
    tree = ast.parse(path.read_text("utf-8"))
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]
    return {f"{path.stem}.{getattr(each, 'name', 'lambda')}" for each in functions if any(map(reads, ast.walk(each)))}


@pytest.mark.parametrize(
    ("layer", "allowed"),
    [("rules", {"book.read_book", "book.read"}), ("formats", set()), ("games", set()), ("table", set())],
)
def test_a_pure_layer_reads_no_file_but_a_games_own_data_at_import(layer, allowed):
    """No function calls `read_book`, so it runs only as a game is imported."""
    modules = list((ROOT / "server/recamara" / layer).rglob("*.py"))
    assert modules
    assert set().union(*map(readers, modules)) == allowed


def test_only_a_game_reads_data_as_it_is_imported():
    sources = (
        path for layer in ("rules", "formats", "table") for path in (ROOT / "server/recamara" / layer).rglob("*.py")
    )
    calling = {
        path.name
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and reads(node.func)
    }
    assert calling == {"book.py"}
