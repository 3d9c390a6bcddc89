"""Sombra's book, for the rules that read it."""

from recamara.rules.engine.book import read_book

BOOK = read_book("recamara.games.sombra")
