"""A table's pictures. They are outside the journal, so undo neither takes one away nor has to bring one back."""
