"""Recámara's wire format, and a client that speaks it. The names that `docs/protocol.md` shows are public."""
