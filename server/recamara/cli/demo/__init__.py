"""`recamara demo`: a scripted game on a real server, with the GM's view beside a player's."""

from recamara.cli.demo.command import demo

__all__ = ["demo"]
