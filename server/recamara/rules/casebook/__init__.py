"""Cases: their places, clues and people, written by hand or read from a file."""
