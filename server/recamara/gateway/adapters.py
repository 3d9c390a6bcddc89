"""This computer's addresses, in the order in which a phone in the same room is likely to reach them."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from recamara_protocol.queries import NetworkAddress

_HOME_NETWORKS = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The commonest comes first. Docker and WSL take theirs from the last."""

_VIRTUAL = re.compile(
    r"^(br-|bridge\d|cni|docker|ham\d|ipsec|lx[cd]br|podman|ppp|tap|u?tun|veth|virbr|vmnet|vnic|wg|zt)"
    r"|bluetooth|hamachi|nordlynx|tailscale|vbox|virtual|vmware|vpn|warp|wireguard|wsl|zerotier",
    re.IGNORECASE,
)


def find_addresses() -> list[NetworkAddress]:
    """The IPv4 addresses of the adapters that are up."""
    up = {adapter for adapter, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (IPv4Address(each.address), adapter)
        for adapter, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if adapter in up and each.family == socket.AF_INET
    ]
    usable = [
        NetworkAddress(str(address), adapter, likely=_is_likely(address, adapter))
        for address, adapter in found
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return sorted(usable, key=_rank)


def _is_likely(address: IPv4Address, adapter: str) -> bool:
    return any(address in network for network in _HOME_NETWORKS) and not _VIRTUAL.search(adapter)


def _rank(found: NetworkAddress) -> tuple[bool, ...]:
    # A router has the .1 of a real network. This computer has it in one that it made for virtual machines, whose
    # adapter Windows may call just "Ethernet 2".
    own_network = found.address.endswith(".1")
    return not found.likely, own_network, *(IPv4Address(found.address) not in block for block in _HOME_NETWORKS)
