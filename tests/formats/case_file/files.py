"""Case files to test with, and a case as the GM sees it, without its ids."""

PICTURES = {"sal.jpg": "pic-" + "a" * 24, "carta.png": "pic-" + "b" * 24}
REVOLVER = {"name": "Revólver del 38", "damage": "2d10", "capacity": 6}

WIDOW = """\
# La carta de la viuda

The GM's notes on the case.

## Personajes

### Sal Moretti
Alias: El hombre del sombrero
Vigor 60, Destreza 55, Perspicacia 50, Carisma 40, Suerte 30, PV 56
Disparar 65%, Pelear 50%
Dotes: Callejeo, Intimidación
Arma: Automática del 45, daño 2d10, alcance 3/15, munición 7
![](sal.jpg)

He did it, and he will deny it.

### Matón ×3
Vigor 55, Destreza 45, PV 48, Disparar 40
Arma: Revólver del 38

## Despacho de Whitlock

The GM's notes on the place.

### El casquillo
Dotes: Balística, Recogida de Pruebas
Tirada: Percepción

> Un casquillo del **45** bajo el radiador.

It matches Moretti's gun.

### La carta
> ![](carta.png)
> Sé lo del muelle 9.
"""


def id_of(table, name):
    """Of the one character, clue, place or case with that name or title."""
    view = table.known()
    everything = [each for kind in ("characters", "clues", "places", "cases") for each in view.get(kind, {}).values()]
    (found,) = (each["id"] for each in everything if name in (each.get("name"), each.get("title")))
    return found


def problems(table, text, **fields):
    """Those that are on some line."""
    found = table.ask("preview_case", text=text, **fields)["problems"]
    return [(each["line"], each["kind"]) for each in found if each["line"]]


def changes(table, text, **fields):
    parts = table.ask("preview_case", text=text, **fields)["parts"]
    return {each["title"]: each["change"] for each in parts if each["change"] != "same"}


def part(table, text, title):
    return next(each for each in table.ask("preview_case", text=text)["parts"] if each["title"] == title)


def told(table, text):
    """What the preview lists apart, by title and field, as it is before and after."""
    return {
        each["title"]: {change["field"]: (change.get("before"), change.get("after")) for change in each["told"]}
        for each in table.ask("preview_case", text=text)["parts"]
        if "told" in each
    }


def without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}


def described(table):
    """The table's only case."""
    view = table.known()
    (case,) = view["cases"].values()

    def person(character):
        weapons = [without(weapon, "id") for weapon in character["weapons"]]
        return without(character, "id") | {"weapons": weapons}

    def cast(holder, field):
        return holder | {field: [case["people"].index(each) for each in holder.get(field, [])]}

    def clues(place_id):
        there = [view["clues"][each] for each in case["clues"] if view["clues"][each].get("place_id") == place_id]
        return [
            without(cast(clue, "known_by") | view["clue_pages"][clue["id"]], "id", "case", "place_id") for clue in there
        ]

    return without(case, "id") | {
        "people": [person(view["characters"][each]) for each in case["people"]],
        "places": [
            without(cast(view["places"][each], "people"), "id", "case") | {"clues": clues(each)}
            for each in case["places"]
        ],
        "clues": clues(None),
    }
