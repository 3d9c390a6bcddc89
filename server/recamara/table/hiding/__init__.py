"""The secrets that no view or event declares: the name behind an alias, and who may fetch a picture."""
