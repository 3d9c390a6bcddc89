"""The weapons that a table types once, and any sheet copies."""
