"""Blows and wounds, what a wound does and how it bleeds (S13, S14), and harm that goes unnoticed (S15)."""
