"""Recámara's wire format, and a client that speaks it."""
