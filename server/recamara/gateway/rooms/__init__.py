"""The tables in memory, those connected to them, and their requests."""
