"""What the released version's docs show still works, and what its journals store can still be read.

`fixtures/schema.json` is the JSON Schema of commit ba0834f.
"""

import copy
import inspect
import json
from pathlib import Path

import pytest

from recamara.cli import app
from recamara.gateway import serve
from recamara.testing import ScriptedDice
from recamara_protocol import commands, events, queries
from recamara_protocol.client import Client
from recamara_protocol.schema import json_schema
from tests.protocol.surface import schema_losses

RELEASED = json.loads((Path(__file__).parent / "fixtures" / "schema.json").read_text(encoding="utf-8"))
DOCUMENTED_FLAGS = {
    "start": "--data --host --port --public-url",
    "serve": "--data --host --port --rate-limit --game --public-url --tls-cert --tls-key --no-backups --log-json",
    "table create": "--game --data --public-url --json",
    "table delete": "--data",
    "table export": "--data",
    "table import": "--name --data --public-url --json",
    "table link": "--role --user --data --public-url --json",
    "table links": "--data",
    "table list": "--data --json",
    "table revoke": "--data",
    "foundry": "--leave-alone --data",
    "backup": "--data",
    "restore": "--table --data",
    "watch": "--topic --json --since --as-user --observer",
    "demo": "--game",
    "schema": "",
}


def test_the_schema_only_grows():
    assert list(schema_losses(RELEASED, json_schema())) == []


@pytest.mark.parametrize(("words", "flags"), DOCUMENTED_FLAGS.items())
def test_the_documented_commands_keep_their_flags(words, flags):
    command = app
    for word in words.split():
        command = command.get_command(None, word)
    assert set(flags.split()) <= {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}


@pytest.mark.parametrize(("module", "union"), [(commands, "AnyCommand"), (queries, "AnyQuery"), (events, "AnyEvent")])
def test_every_command_query_and_event_keeps_its_class(module, union):
    names = [branch["$ref"].rpartition("/")[2] for branch in RELEASED["$defs"][union]["anyOf"]]
    assert [name for name in names if not hasattr(module, name)] == []


def test_the_client_and_the_scripted_dice_keep_what_is_documented():
    options = dict.fromkeys(["as_user", "as_observer", "topics", "since", "epoch", "on_status"])
    client = Client("http://localhost/t/noir/#token=x", **options)
    members = {*dir(client), *inspect.get_annotations(Client)}
    assert {"send", "ask", "received", "state", "welcome", "presence", "__aenter__", "__aiter__"} <= members
    inspect.signature(serve).bind(Path(), roller=ScriptedDice())


@pytest.mark.parametrize(
    ("plant", "loss"),
    [
        (lambda defs: defs.pop("Reloaded"), "#/Reloaded is gone"),
        (lambda defs: defs["Shoot"]["properties"].pop("burst"), "#/Shoot/burst is gone"),
        (lambda defs: defs["Shoot"]["required"].append("target"), "#/Shoot/target is now required"),
        (lambda defs: defs["Rolled"]["required"].remove("faces"), "#/Rolled/faces may now be absent"),
        (lambda defs: defs["Code"]["enum"].remove("stale"), "#/Code takes fewer values"),
        (lambda defs: defs["Check"]["properties"]["modifier"].update(maximum=900), "modifier has a tighter maximum"),
        (lambda defs: defs["Shoot"]["properties"]["in_sight"].update(default=False), "in_sight has another default"),
        (lambda defs: defs["Shoot"]["properties"]["also"]["items"].update(maxLength=9), "has a tighter maxLength"),
        (lambda defs: defs["AnyCommand"]["anyOf"].pop(0), "#/AnyCommand no longer takes"),
    ],
)
def test_a_planted_loss_in_the_schema_is_found(plant, loss):
    schema = copy.deepcopy(json_schema())
    plant(schema["$defs"])
    (found,) = schema_losses(RELEASED, schema)
    assert loss in found
