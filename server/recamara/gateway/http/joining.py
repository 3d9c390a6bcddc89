"""Joins a script or a stylesheet with all that it imports, so that a browser fetches one file and not a hundred.

Sources go by their paths from one root, such as `/web/kit/dom.mjs`, and the joined file stands at that root. The
scripts have no import circle, so each can run after its imports.
"""

import json
import posixpath
import re
from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path

from recamara.gateway.http.responses import servable_files

Read = Callable[[str], str]
"""Gives the text of the source at a path."""

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|await import\(.*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def web_sources() -> dict[str, Path]:
    """The shared screens and the dashboard."""
    return {f"/web/{name}": file for name, file in servable_files(Path(str(files("recamara") / "web"))).items()}


def join(entry: str, sources: Mapping[str, Path]) -> bytes:
    joiner = join_styles if entry.endswith(".css") else join_scripts
    return joiner(entry, lambda path: sources[path].read_text("utf-8")).encode()


def join_scripts(entry: str, read: Read) -> str:
    """One module that does what `entry` and its imports do. Only the entry may `await` outside a function."""
    imported: dict[str, str] = {}

    def convert(path: str) -> tuple[str, list[str]]:
        """The script with no import or export left in it, and the names that it exported."""

        def take_from_modules(statement: re.Match[str]) -> str:
            names, source = statement[1], _resolve(path, statement[2])
            key = json.dumps(source)
            if source not in imported:
                text, exports = convert(source)
                imported[source] = f"modules[{key}] = (() => {{\n{text}\nreturn {{ {', '.join(exports)} }};\n}})();\n"
            return f"const {{{names.replace(' as ', ': ')}}} = modules[{key}];"

        text = _IMPORT.sub(take_from_modules, read(path))
        exports = _EXPORT.findall(text)
        own_address = f"new URL({json.dumps(f'.{path}')}, import.meta.url).href"
        text = _EXPORT.sub("", text).replace("import.meta.url", own_address)
        if other := _OTHER_FORM.search(text):
            raise ValueError(f"{path} may only import names and export constants, classes and functions: {other[0]}")
        return text, exports

    main, _ = convert(entry)
    return f"const modules = {{}};\n{''.join(imported.values())}{{\n{main}\n}}\n"


def join_styles(entry: str, read: Read) -> str:
    return _STYLE_IMPORT.sub(lambda rule: join_styles(_resolve(entry, rule[1]), read), read(entry))


def _resolve(importer: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))


class JoinedFiles:
    """Keeps what it has joined, and joins it again once a source has been edited."""

    def __init__(self, sources: Mapping[str, Path]) -> None:
        self._sources = sources
        self._kept: dict[str, tuple[int, bytes]] = {}

    def read(self, entry: str) -> bytes:
        edited = max(file.stat().st_mtime_ns for file in self._sources.values())
        if entry not in self._kept or self._kept[entry][0] != edited:
            self._kept[entry] = edited, join(entry, self._sources)
        return self._kept[entry][1]
