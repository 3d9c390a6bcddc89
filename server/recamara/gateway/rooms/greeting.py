"""What a member is sent first: the welcome, and what it has missed."""

from importlib.metadata import version

from recamara.gateway.rooms.history import read_replay
from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.gateway.sockets.packing import pack, pack_in_parts
from recamara.table import Viewer, state_view
from recamara_protocol.base import PROTOCOL
from recamara_protocol.frames import CaughtUp, Hello, Welcome

VERSION = version("recamara")


async def greet(room: Room, member: Member, hello: Hello) -> None:
    member.held = []
    async with room.large_answer:
        await room.room_to_download()
        # Entries so far are in the state. Nothing is awaited between here and reading it, so none falls in between.
        seq, member.held = room.seq, []
        member.welcome = seq, _shared_welcome(room, member.viewer) or await _welcome(room, member.viewer)
        member.writer.send_answer(member.welcome[1])
    room.announce_presence()
    if hello.since is not None:
        member.writer.send(await _missed(room, member, hello.epoch, hello.since, seq))
    member.writer.send(b"".join(member.held))
    member.held = None
    await member.writer.downloaded()
    member.welcome = None


def _shared_welcome(room: Room, viewer: Viewer) -> bytes | None:
    """The same welcome, if it is still on its way to someone else."""
    on_their_way = (other.welcome for other in room.members if other.welcome and other.viewer == viewer)
    return next((packed for seq, packed in on_their_way if seq == room.seq), None)


async def _welcome(room: Room, viewer: Viewer) -> bytes:
    seq, state = room.seq, room.state

    def make() -> bytes:
        view = state_view(state, viewer)
        return pack_in_parts(Welcome(PROTOCOL, viewer.role, viewer.user, room.epoch, seq, room.name, view, VERSION))

    return await room.services.aside(make)


async def _missed(room: Room, member: Member, epoch: str | None, since: int, seq: int) -> bytes:
    same_epoch = epoch in (None, room.epoch)
    if not same_epoch or since >= seq:
        return pack(CaughtUp(seq, complete=same_epoch and since == seq))
    services = room.services
    return await services.store.read(lambda db: read_replay(db, room.key, member, since, seq, services.limits))
