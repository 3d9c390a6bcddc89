"""Text as people type it: names, numbers and distances, and two people's changes to one text."""
