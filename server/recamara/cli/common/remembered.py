"""What one start leaves in the data folder for the next."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from recamara.addresses import listening_url
from recamara.cli.common.options import DEFAULT_HOST, DEFAULT_PORT, LAST_PORT

_ADDRESS_FILE = "address.txt"
_CHOICES_FILE = "choices.json"


class Choices(msgspec.Struct, omit_defaults=True):
    """What the GM has answered at the terminal."""

    port: Annotated[int, msgspec.Meta(ge=1, le=LAST_PORT)] | None = None
    foundry_folder: str | None = None
    foundry_declined: bool = False


def load_choices(data: Path) -> Choices:
    """A missing or damaged file only means that the questions are asked again."""
    try:
        return msgspec.json.decode((data / _CHOICES_FILE).read_text("utf-8-sig"), type=Choices)
    except (OSError, ValueError):
        return Choices()


def save_choices(data: Path, **changes: object) -> None:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    (data / _CHOICES_FILE).write_bytes(msgspec.json.encode(msgspec.structs.replace(load_choices(data), **changes)))


def last_address(data: Path) -> str:
    """Where a server on this data was last reached."""
    file = data / _ADDRESS_FILE
    return (file.exists() and file.read_text("utf-8")) or listening_url(DEFAULT_HOST, DEFAULT_PORT, tls=False)


def remember_address(data: Path, address: str) -> None:
    with suppress(OSError):
        (data / _ADDRESS_FILE).write_text(address, "utf-8")
