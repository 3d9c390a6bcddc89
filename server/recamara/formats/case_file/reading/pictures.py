"""Which file each picture in a case's text means. Its name gives way to its id, and so never reaches a player."""

import re
from collections.abc import Mapping
from posixpath import splitext
from urllib.parse import unquote

from recamara.formats.case_file.reading.lines import Line, Problems
from recamara.rules.casebook.prose import PICTURE, is_remote
from recamara.rules.text.names import fold

_TITLE = re.compile(r"\s([\"'].*)")
_CAPTION = re.compile(r"\|(?![0-9x]*\]\])(.*)\]\]")
_ENDINGS = {"image/webp": (".webp",), "image/jpeg": (".jpg", ".jpeg", ".jfif"), "image/png": (".png",)}
_SHRUNK = (".webp", ".jpg")
"""What a browser makes of a picture, whatever it came as."""


def named_for_their_kinds(names: Mapping[str, str], media_types: Mapping[str, str]) -> dict[str, str]:
    """File names by id, each ending as its picture is stored: `sal.webp`, or `sal.png.webp` if that is taken."""
    renamed, taken = dict(names), set(map(fold, names.values()))
    for picture, name in names.items():
        endings = _ENDINGS.get(media_types.get(picture, ""))
        if endings and not name.lower().endswith(endings):
            short = splitext(name)[0] + endings[0]
            renamed[picture] = name + endings[0] if fold(short) in taken else short
            taken.add(fold(renamed[picture]))
    return renamed


class Pictures:
    def __init__(self, given: Mapping[str, str], kept: Mapping[str, str], problems: Problems) -> None:
        """Each has ids by file name. Those `kept` from an earlier import stand in for any that are not `given`."""
        self._given, self._kept = _by_file(given), _by_file(kept)
        self._problems = problems
        self.handouts: dict[str, str] = {}
        self.portraits: dict[str, str] = {}

    def in_text(self, line: Line) -> str:
        def by_id(picture: re.Match[str]) -> str:
            picture_id = self._find(picture, line, self.handouts)
            return f"![{picture['shows'] or ''}]({picture_id})" if picture_id else picture[0]

        return PICTURE.sub(by_id, line.text)

    def for_players(self, line: Line) -> Line:
        """A title or a caption becomes a note beside the picture, and the file's name is no description."""

        def by_id(picture: re.Match[str]) -> str:
            picture_id = self._find(picture, line, self.handouts)
            if not picture_id:
                return picture[0]
            shows, address = picture["shows"] or "", picture["address"] or ""
            if shows == _file_in(picture).rpartition("/")[2].rpartition(".")[0]:
                shows = ""
            title = _TITLE.search(address.strip()) or _CAPTION.search("" if address else picture[0])
            note = "^[" + re.sub(r"[\[\]\\]", "", title[1]) + "]" if title else ""
            return f"![{shows}]({picture_id}){note}"

        return Line(line.number, PICTURE.sub(by_id, line.text))

    def portrait(self, picture: re.Match[str], line: Line) -> str | None:
        return self._find(picture, line, self.portraits)

    def kept_as(self, name: str) -> str | None:
        """The picture that would stand in for this file, had it not come."""
        file = _backwards(name)[0]
        given, kept = self._given.get(file, {}), self._kept_namesakes(file)
        return next(iter(kept.values())) if len(given) == len(kept) == 1 else None

    def _kept_namesakes(self, file: str) -> dict[str, str]:
        """An export may have given the file another ending than it came with."""
        stem, ending = splitext(file)
        renamed = [stem, *(each for each in self._kept if splitext(each)[0] == stem)] if ending in _SHRUNK else []
        return next((self._kept[each] for each in (file, *renamed) if each in self._kept), {})

    def _find(self, picture: re.Match[str], line: Line, used: dict[str, str]) -> str | None:
        if is_remote(picture):
            self._problems.add(line.number, "remote_picture", picture["address"])
            return None
        wanted = _file_in(picture)
        file, *folders = _backwards(wanted)
        namesakes = self._given.get(file) or self._kept_namesakes(file)
        if len(namesakes) > 1:
            namesakes = {
                name: each for name, each in namesakes.items() if _backwards(name)[1:][: len(folders)] == folders
            }
            if len(namesakes) != 1:
                self._problems.add(line.number, "ambiguous_picture", wanted)
                return None
        if not namesakes:
            self._problems.add(line.number, "missing_picture", wanted)
        used |= namesakes
        return next(iter(namesakes.values()), None)


def _file_in(picture: re.Match[str]) -> str:
    return picture["embedded"] or unquote(_TITLE.sub("", picture["address"].strip()).strip("<>"))


def _by_file(pictures: Mapping[str, str]) -> dict[str, dict[str, str]]:
    by_file: dict[str, dict[str, str]] = {}
    for name, picture_id in pictures.items():
        by_file.setdefault(_backwards(name)[0], {})[name] = picture_id
    return by_file


def _backwards(path: str) -> list[str]:
    """The file's name, and then its folders from the innermost."""
    return [fold(part) for part in reversed(re.split(r"[/\\]", path)) if part not in (".", "..")] or [""]
