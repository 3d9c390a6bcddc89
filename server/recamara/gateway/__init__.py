"""The way in: WebSockets for the tables, and HTTP for the dashboard and the Foundry module."""

from recamara.gateway.limits import Limits
from recamara.gateway.server import Server, serve

__all__ = ["Limits", "Server", "serve"]
