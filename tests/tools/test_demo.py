"""The demo's scripts, played over real sockets, and what the command prints of them."""

import msgspec
import pytest
from click.testing import CliRunner

from recamara.cli import app
from recamara.cli.demo import load_phrases
from recamara.cli.demo.evening import evening
from recamara.cli.demo.gunfight import gunfight
from recamara.cli.demo.stage import open_stage
from recamara_protocol import events as e
from recamara_protocol.views import CounterView

PROPS = load_phrases("en")["props"]


async def perform(game, script):
    async with open_stage(game) as stage:
        beats = {}
        async for beat in script(stage):
            assert not stage.dice.script, f"{beat.name} left dice unthrown"
            beats[beat.name] = beat
        return beats


def events(screen, kind=e.Event):
    return [event for entry in screen.entries for event in entry.events if isinstance(event, kind)]


def ammo(screen):
    return screen.state.characters["lola"].weapons[0].ammo


def wire(screen):
    return msgspec.json.encode(screen).decode()


async def test_the_gunfight():
    mark, dry, click, reload = (await perform("hardboiled", gunfight)).values()
    assert [roll.success for beat in (mark, dry) for roll in events(beat.player, e.Rolled)] == [True, False]
    assert ammo(mark.gm).counter == CounterView(marks=1, needed=2, dry=False, last_magazine=False)
    assert ammo(dry.gm).counter == CounterView(marks=2, needed=2, dry=True, last_magazine=False)
    assert ammo(dry.player).status == "ready"
    assert [type(event) for event in events(click.player)] == [e.Clicked]
    assert ammo(click.player).status == "empty"
    assert (ammo(reload.player).status, ammo(reload.gm).counter.marks) == ("ready", 0)
    assert not [beat.name for beat in (mark, dry, click, reload) if "mark" in wire(beat.player)]


async def test_the_sombra_firefight():
    _, burst, splinter, click, head, aid = (await perform("sombra", gunfight)).values()
    assert [roll.success for roll in events(burst.player, e.Rolled)] == [True, False, False]
    assert [(wound.location, wound.amount) for wound in events(burst.player, e.Wounded)] == [("chest", 8 + 2 - 3)]
    assert (splinter.gm.state.characters["lola"].wounds.true_hp, splinter.player.state.characters["lola"].hp) == (
        17,
        21,
    )
    assert [type(event) for event in events(click.player)] == [e.Shot, e.BulletFired, e.Rolled, e.Clicked]
    assert [(wound.location, wound.severity) for wound in events(head.gm, e.WoundTaken)] == [("head", "serious")]
    assert aid.player.state.characters["lola"].hp == 17


@pytest.fixture(scope="module")
async def beats():
    return await perform("hardboiled", lambda stage: evening(stage, PROPS))


def test_the_evenings_investigation(beats):
    assert beats["preparation"].player.entries == []
    search = beats["search"]
    assert [(found.clue, found.talent) for found in events(search.player, e.ClueFound)] == [
        ("prints", "Huellas Dactilares")
    ]
    assert not events(search.gm, e.Rolled)
    assert (list(search.gm.state.clues), list(search.player.state.clues)) == (["prints", "ledger"], ["prints"])
    assert not [name for name, beat in beats.items() if "ledger" in wire(beat.player)]
    assert "salazar" not in wire(beats["dodge"].player)


def test_the_evenings_brawl(beats):
    blows = [blow for name in ("punch", "dodge") for blow in events(beats[name].player, e.Struck)]
    assert [(blow.character, blow.defence, blow.hit) for blow in blows] == [
        ("lola", "dodge", True),
        ("bruno", "dodge", False),
    ]
    cast = beats["dodge"].gm.state.characters
    assert (cast["bruno"].hp, cast["lola"].hp) == (15, 30)


def test_the_evenings_gunfight(beats):
    assert beats["first_blood"].player.state.characters["salazar"].condition == "seriously_wounded"
    assert [events(beats[name].gm, e.Rolled)[0].target for name in ("partner_down", "wounded_shot")] == [55, 35]
    dry = beats["revolver_dry"]
    assert (ammo(dry.gm).counter.dry, ammo(dry.player).status, ammo(dry.player).counter) == (True, "ready", None)
    assert len(events(beats["escape"].player, e.Clicked)) == 1


def test_the_evenings_partner_is_saved(beats):
    def ramon(name):
        return beats[name].gm.state.characters["ramon"]

    assert (ramon("partner_down").condition, ramon("partner_down").wounds.dies_after_round) == ("dying", 2)
    assert [aid.saved for aid in events(beats["first_aid"].player, e.Aided)] == [True]
    assert not ramon("first_aid").wounds.needs_first_aid
    assert (ramon("untreated").condition, ramon("untreated").wounds.luck_check_at) == ("dying", None)


def test_the_evenings_untreated_death(beats):
    end = beats["untreated"]
    assert [(roll.trait, roll.success) for roll in events(end.gm, e.Rolled)] == [("luck", True), ("luck", False)]
    assert events(end.player, e.ConditionChanged) == [e.ConditionChanged("salazar", "dead", "untreated")]
    assert (end.player.state.clock, end.gm.state.prompts) == (26 * 60 + 30, {})


@pytest.mark.parametrize(
    ("language", "options", "secret", "shared"),
    [
        ("en", [], "A mark for Lola", "Click!"),
        ("es", ["--game", "Sombra"], "Lola suma una marca", "¡Clic!"),
        ("es", ["--evening"], "Pista guardada", "Ramón agoniza"),
    ],
)
def test_the_command_shows_the_two_views_side_by_side(language, options, secret, shared):
    environment = {"RECAMARA_LANG": language, "COLUMNS": "120"}
    result = CliRunner().invoke(app, ["demo", *options], env=environment, catch_exceptions=False)
    lines = result.stdout.splitlines()
    assert (result.exit_code, max(map(len, lines))) == (0, 80)
    gm, player = ("\n".join(line.split("│")[column] for line in lines if "│" in line) for column in (1, 2))
    assert (secret in gm, secret in player, shared in gm, shared in player) == (True, False, True, True)


def test_there_is_no_evening_of_sombra():
    result = CliRunner().invoke(app, ["demo", "--evening", "--game", "sombra"], env={"RECAMARA_LANG": "en"})
    assert (result.exit_code, "needs Hardboiled" in result.stderr) == (1, True)
