"""Words for what an import may leave out in any game, by the name that the actor has for it."""

from recamara.rules.engine.book import Words

LEFT_OUT = {
    "name": Words("Nombre", "Name"),
    "hp": Words("Puntos de vida", "Hit points"),
    "health": Words("Puntos de vida", "Hit points"),
    "power": Words("Poder", "Power"),
    "movement": Words("Movimiento", "Movement"),
    "notes": Words("Notas", "Notes"),
    "biography": Words("Biografía", "Biography"),
    "damage": Words("Daño", "Damage"),
    "rewards": Words("Mejora sin gastar", "Unspent improvement"),
    "quantity": Words("Cantidad", "Quantity"),
}
