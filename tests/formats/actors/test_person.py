"""Who an actor is and what they carry reach the dossier and the belongings."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara_protocol.sheets import Belongings, Dossier
from tests.formats.actors.actors import detective, field, imported, item, soldier, thing
from tests.rules.cast import hardboiled_table


def test_from_the_games_own_system():
    details = {"nationality": " Española ", "homeTown": "Vigo", "age": 34, "level": "2", "experience": 0}
    items = item("profession", "Reportero"), item("equipment", "Linterna"), item("venom", "Arsénico")
    sheet, left_out = imported(detective(*items, genre="Mujer", height="1,68 m", weight=0, **details))
    assert sheet.dossier == Dossier("Reportero", "34", "Española", "Vigo", "Mujer · 1,68 m", level=2)
    assert (sheet.belongings, left_out) == (Belongings(carried=["Linterna", "Arsénico"]), [])


def test_from_attributes_of_the_gms_own_naming():
    flares = thing("Bengala")
    flares["system"]["quantity"] = 3
    words = {"x": field("Minero", "PROFESIÓN", "String"), "vicios": field("El tabaco", dtype="String")}
    actor = soldier(flares, edad=field(27), dinero=field("12,5"), contactos=field(14, "Contactos"), **words)
    sheet, left_out = imported(actor)
    assert sheet.dossier == Dossier(profession="Minero", age="27", vices="El tabaco")
    assert sheet.belongings == Belongings(savings=12.5, carried=["Bengala ×3"])
    assert (sheet.skills, left_out) == ({"Contactos": 14}, [])


def test_what_does_not_fit_is_still_reported():
    things = [item("equipment", f"Cosa {number}") for number in range(51)]
    _, left_out = imported(detective(item("profession", "Espía"), *things, profession="Monja", level="alto"))
    assert left_out == [
        ("level", "not_a_number", "alto"),
        ("profession", "no_place", "Espía"),
        ("Cosa 50", "no_place", None),
    ]


def test_importing_again_keeps_what_was_typed_even_after_an_import_that_read_neither_section():
    table, actor = hardboiled_table(), detective(item("equipment", "Linterna"), profession="Reportera")
    table.do("import_actor", "ines", actor=detective())
    ines = table.state.characters["ines"]
    older = replace(ines.imported, sheet=replace(ines.imported.sheet, dossier=UNSET, belongings=UNSET))
    table.state.characters["ines"] = replace(ines, imported=older)
    table.edit("ines", dossier={"age": "34"}, belongings={"carried": ["Llave"]}, defence="dodge")
    table.do("import_actor", "ines", actor=actor)
    sheet = table.sheet("ines")
    assert (sheet["dossier"], sheet["defence"]) == ({"profession": "Reportera", "age": "34"}, "dodge")
    assert sheet["belongings"] == {"carried": ["Llave", "Linterna"]}

    table.edit("ines", belongings={"carried": ["Llave"]})
    table.do("import_actor", "ines", actor=actor)
    assert table.sheet("ines")["belongings"] == {"carried": ["Llave"]}
