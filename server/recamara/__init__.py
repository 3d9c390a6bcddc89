"""Recámara's server."""
