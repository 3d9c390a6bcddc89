"""The way in: WebSockets for the tables, and HTTP for the dashboard and the Foundry module."""

from recamara.gateway.server import Server, serve
from recamara.gateway.sockets.limits import Limits

__all__ = ["Limits", "Server", "serve"]
