"""The rules: pure functions from a state, a command and dice to a new state and events."""
