"""Recámara's wire format, and a client that speaks it.

In the modules listed here, every name that is defined without a leading underscore is public, and stays so. The
modules inside `commands`, `events` and `queries`, and their unions by subject, may change.
"""

__all__ = [
    "base",
    "cases",
    "client",
    "commands",
    "creation",
    "errors",
    "events",
    "frames",
    "limits",
    "link",
    "notes",
    "pictures",
    "queries",
    "reading",
    "schema",
    "sheets",
    "views",
]
