"""The one reader of weapons and figures, which every format shares."""
