"""A case as one Markdown file: reading it, bringing it to a table, and writing it again."""
