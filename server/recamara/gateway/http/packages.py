"""The two Foundry packages, the module and the game system: the same code, under one manifest or the other."""

import stat
import time
from functools import cached_property
from importlib.metadata import distribution
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from recamara.gateway.http.joining import join, web_sources
from recamara.gateway.http.responses import servable_files

Kind = Literal["module", "system"]
KINDS: tuple[Kind, ...] = ("module", "system")

_UNIX = 3
_READABLE_BY_ALL = stat.S_IFREG | 0o644


def package_files(kind: Kind) -> dict[str, bytes]:
    """A package's files, by name: its manifest, its licence, its words, and its script and stylesheet, joined."""
    # The folder is a namespace package, which has a path only through one of its files.
    folder = Path(str(files("recamara_foundry") / "module.json")).parent
    sources = web_sources() | {f"/{name}": file for name, file in servable_files(folder).items()}
    words = [path for path in sources if path.startswith(("/lang/", "/web/lang/"))]
    package = {path.removeprefix("/"): sources[path].read_bytes() for path in words}
    installed = distribution("recamara")
    manifest = msgspec.json.decode(sources[f"/{kind}.json"].read_bytes()) | {"version": installed.version}
    package[f"{kind}.json"] = msgspec.json.format(msgspec.json.encode(manifest))
    (licence,) = (file for file in installed.files or [] if file.name == manifest["license"])
    package[licence.name] = licence.read_binary()
    return package | {name: join(f"/{name}", sources) for name in manifest["esmodules"] + manifest["styles"]}


class Package:
    """Foundry installs and updates a package from `origin`: the server that it will talk to, or a release's site."""

    def __init__(self, kind: Kind, *, manifest_path: str = "", zip_path: str = "") -> None:
        self._kind = kind
        self._manifest_name = f"{kind}.json"
        self.manifest_path = manifest_path or f"/{kind}/{kind}.json"
        self.zip_path = zip_path or f"/{kind}.zip"

    def manifest(self, origin: str) -> bytes:
        manifest = msgspec.json.decode(self._files[self._manifest_name])
        addresses = {"manifest": origin + self.manifest_path, "download": origin + self.zip_path}
        return msgspec.json.format(msgspec.json.encode(manifest | addresses))

    def zip(self, origin: str) -> bytes:
        archive = BytesIO(self._zip_without_manifest)
        with ZipFile(archive, "a") as zipped:
            _add(zipped, self._manifest_name, self.manifest(origin))
        return archive.getvalue()

    @cached_property
    def _files(self) -> dict[str, bytes]:
        return package_files(self._kind)

    @cached_property
    def _zip_without_manifest(self) -> bytes:
        """Compressed once, since only the manifest differs between requests."""
        archive = BytesIO()
        with ZipFile(archive, "w") as zipped:
            for name, content in self._files.items():
                if name != self._manifest_name:
                    _add(zipped, name, content)
        return archive.getvalue()


def _add(zipped: ZipFile, name: str, content: bytes) -> None:
    """By default only whoever unzips a file could read it, and Foundry may run as another user."""
    info = ZipInfo(name, time.localtime()[:6])
    info.create_system = _UNIX
    info.external_attr = _READABLE_BY_ALL << 16
    zipped.writestr(info, content, ZIP_DEFLATED)
