"""Events told in words, for `recamara watch` and `recamara demo`."""

from recamara.cli.narration.narrator import Narrator, load_phrases

__all__ = ["Narrator", "load_phrases"]
