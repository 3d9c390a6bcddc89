"""The words that a case file is written with."""

from collections.abc import Collection
from typing import NamedTuple

from recamara.formats.figures.labels import Labels


class Labelled(NamedTuple):
    label: str
    value: str
    has_colon: bool


SECTIONS = Labels(
    people=("Personajes|Personas|PNJ|PNJs|Personajes no jugadores", "People|NPC|NPCs|Characters"),
    investigators=("Investigadores|PJ|PJs|Personajes jugadores", "Investigators|PCs|Player characters"),
)
HEADINGS = Labels(
    people=(
        "Personajes|PNJ|PNJs|Sospechosos|Testigos|Reparto|Secundarios|Enemigos|Antagonistas|Personae",
        "People|Characters|NPC|NPCs|Suspects|Witnesses|Cast|Enemies|Antagonists",
    ),
    clues=("Pistas|Ayudas|Ayudas de juego", "Clues|Handouts"),
    figures=(
        "Ficha|Características|Estadísticas|Atributos|Habilidades|Combate",
        "Stats|Statistics|Stat block|Attributes|Skills|Combat",
    ),
)
"""What other people's headings say that they hold."""
COLUMNS = Labels(
    figure=("Valor|Puntuación|Nivel|Rasgo|Característica|%", "Value|Score|Rating|Level|Trait|Stat|Characteristic"),
    text=(
        "Pista|Pistas|Hallazgo|Hallazgos|Resultado|Información|Revela|Texto",
        "Clue|Clues|Finding|Findings|Result|Information|Reveals|Text",
    ),
    how=("Dote|Dotes|Tirada|Habilidad|Prueba", "Talent|Talents|Check|Roll|Skill"),
    secret=(
        "Secreto|Secretos|DJ|Máster|Nota|Notas|Significa|Significado|Verdad|Lleva a|Conclusión",
        "Secret|Secrets|GM|DM|Keeper|Note|Notes|Means|Meaning|Truth|Leads to|Points to|Conclusion",
    ),
)
"""The heads of a table's columns."""
LINES = Labels(
    alias=("Alias", "Alias"),
    profession=("Profesión", "Profession"),
    age=("Edad", "Age"),
    nationality=("Nacionalidad", "Nationality"),
    home_town=("Ciudad natal", "Home town|Hometown"),
    description=("Descripción", "Description"),
    attributes=("Atributos|Atributo|Características", "Attributes|Attribute"),
    skills=("Habilidades|Habilidad|Habilidades destacadas", "Skills|Skill|Important skills|Key skills"),
    talents=("Dotes|Dote", "Talents|Talent"),
    weapon=("Arma", "Weapon"),
    weapons=("Armas", "Weapons"),
    defence=("Defensa", "Defence|Defense"),
    sheet_notes=("Notas de la ficha", "Sheet notes"),
    check=("Tirada", "Check|Roll"),
    present=("Personajes|Personaje|Personas|Presentes|PNJ|PNJs", "People|Present|Characters|NPC|NPCs"),
    known_by=("Lo sabe|La sabe|Lo saben|La saben|Testigo|Testigos", "Known by|Witness|Witnesses"),
)
DOSSIER = ("profession", "age", "nationality", "home_town", "description")
DEFENCES = Labels(
    dodge=("esquivar|esquiva", "dodge"), parry=("parar|parada|bloquear", "parry"), none=("ninguna", "none")
)
LOCATIONS = Labels(
    head=("cabeza", "head"),
    chest=("pecho", "chest"),
    arms=("brazos", "arms"),
    abdomen=("abdomen", "abdomen"),
    legs=("piernas", "legs"),
)


def split_label(text: str, among: Collection[str]) -> Labelled | None:
    """The one of `LINES` that a text begins with, and the rest. Without a colon, it is the first word or two."""
    before, colon, after = text.partition(":")
    starts = [(before, after, True)] if colon else []
    words = text.split(" ")
    starts += [(" ".join(words[:count]), " ".join(words[count:]), False) for count in (2, 1)]
    for label, value, has_colon in starts:
        meaning = LINES.meaning(label)
        if meaning and meaning in among:
            return Labelled(meaning, value.strip().removeprefix("= ").removeprefix("- "), has_colon)
    return None
