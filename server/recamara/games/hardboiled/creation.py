"""The commands of creation: each finds the character in the making, takes a step, and tells the GM of its dice."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from recamara.games.hardboiled import chance, creation_steps, improvement
from recamara.games.hardboiled.professions import PROFESSIONS, profession_id
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.changes import fields_given
from recamara.rules.model.creation import Creation
from recamara.rules.sheets import approval
from recamara.rules.sheets.saving import save
from recamara.rules.text.names import tidy
from recamara_protocol import commands as c
from recamara_protocol.creation import CreationStep
from recamara_protocol.errors import invalid
from recamara_protocol.sheets import Sheet


def start(resolution: Resolution, command: c.StartCreation) -> None:
    if command.method == "typed":
        return approval.start_typed(resolution, command)
    creation = creation_steps.roll_attributes(command.user, command.method, resolution.dice)
    if command.method == "random":
        creation = chance.complete(creation, resolution.dice)
    return approval.begin(resolution, creation)


def choose_profession(resolution: Resolution, command: c.ChooseProfession) -> None:
    before = _rolled(resolution, command.user, "profession")
    after = creation_steps.choose_profession(before, profession_id(command.profession), resolution.dice)
    approval.record(resolution, after, "profession")


def place_skills(resolution: Resolution, command: c.PlaceSkills) -> None:
    before = _rolled(resolution, command.user, "skills", "points", "talents", "details")
    approval.record(resolution, creation_steps.place_skills(before, command.skills), "skills")


def spend_points(resolution: Resolution, command: c.SpendPoints) -> None:
    before = _rolled(resolution, command.user, "points", "talents", "details")
    approval.record(resolution, creation_steps.spend_points(before, command.points), "points")


def pick_talents(resolution: Resolution, command: c.PickTalents) -> None:
    before = _rolled(resolution, command.user, "talents", "details")
    approval.record(resolution, creation_steps.pick_talents(before, command.talents, resolution.dice), "talents")


def complete(resolution: Resolution, command: c.CompleteCreation) -> None:
    creation = _rolled(resolution, command.user, "profession", "skills", "points", "talents")
    # A choice ahead of its dice could be sent again and again, until they happened to allow it.
    if command.skills is not None:
        _rolled(resolution, command.user, "skills", "points", "talents")
    if command.points is not None:
        _rolled(resolution, command.user, "points", "talents")
    if command.talents is not None:
        _rolled(resolution, command.user, "talents")
    if command.profession is not None:
        _rolled(resolution, command.user, "profession")
        creation = creation_steps.choose_profession(creation, profession_id(command.profession), resolution.dice)
    whole = chance.complete(creation, resolution.dice, command.skills, command.points, command.talents)
    approval.record(resolution, whole, "completed")


def generate(resolution: Resolution, command: c.GenerateCharacter) -> None:
    if resolution.find(command.character):
        raise invalid("character", "duplicate", "a character already has that id", command.character)
    dice = resolution.dice
    creation = creation_steps.roll_attributes(command.character, "random", dice)
    if typed := tidy(command.profession or ""):
        key = profession_id(typed)
        while PROFESSIONS[key].lacking(creation.attributes):
            creation = creation_steps.roll_attributes(command.character, "random", dice)
        creation = creation_steps.choose_profession(creation, key, dice)
    sheet = Sheet(command.character, hidden=True, **fields_given(chance.complete(creation, dice).sheet))
    save(resolution, replace(sheet, name=tidy(command.name or "") or sheet.name))


def _rolled(resolution: Resolution, user: str, *at: CreationStep) -> Creation:
    creation = approval.at_step(resolution, user, *at)
    if creation.method == "typed":
        raise approval.out_of_step()
    return creation


CREATION_COMMANDS: dict[type, Callable[[Resolution, Any], None]] = {
    c.StartCreation: start,
    c.ChooseProfession: choose_profession,
    c.PlaceSkills: place_skills,
    c.SpendPoints: spend_points,
    c.PickTalents: pick_talents,
    c.CompleteCreation: complete,
    c.GenerateCharacter: generate,
    c.GrantImprovement: improvement.grant,
    c.Improve: improvement.improve,
}
