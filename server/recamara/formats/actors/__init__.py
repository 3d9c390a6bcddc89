"""Foundry actors, live or exported, read into character sheets."""
