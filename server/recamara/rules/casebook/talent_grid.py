"""Who has each talent, and which clues it finds with no roll (H7)."""

from recamara.rules.engine.book import Book
from recamara.rules.model.character import unknown_character
from recamara.rules.model.state import State
from recamara_protocol.queries import TalentGrid, TalentGridResult, TalentRow


def talent_grid(book: Book, state: State, query: TalentGrid) -> TalentGridResult:
    """A talent is one row however each sheet and clue spells it."""
    rows: dict[str, TalentRow] = {}

    def rows_of(talents: list[str]) -> list[TalentRow]:
        spelt = {book.talent_names.key(talent): talent for talent in talents}
        rows.update({key: TalentRow(talent, [], []) for key, talent in spelt.items() if key not in rows})
        return [rows[key] for key in spelt]

    for character_id in dict.fromkeys(query.characters):
        if character_id not in state.characters:
            raise unknown_character(character_id)
        for row in rows_of(state.characters[character_id].talents):
            row.characters.append(character_id)
    for clue in state.clues.values():
        for row in rows_of(clue.talents):
            row.clues.append(clue.id)
    return TalentGridResult(list(rows.values()))
