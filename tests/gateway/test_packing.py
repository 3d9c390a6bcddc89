import msgspec
import pytest

from recamara.gateway.sockets.packing import pack, pack_in_parts


class Padded(msgspec.Struct):
    text: str


class Crowd(msgspec.Struct, frozen=True, omit_defaults=True, tag=True):
    by_id: dict[str, Padded | None] = msgspec.field(default_factory=dict)
    listed: list[Padded] = msgspec.field(default_factory=list)
    inner: "Crowd | None" = None


@pytest.mark.parametrize("count", [0, 1, 100])
def test_packing_in_parts_gives_the_same_bytes(count):
    inner = Crowd({f"ñ{n}": Padded("🔫") if n else None for n in range(count)}, [Padded('"')] * count)
    assert pack_in_parts(Crowd(inner=inner)) == pack(Crowd(inner=inner))
