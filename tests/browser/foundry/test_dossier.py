"""The whole sheet and the armoury, without leaving Foundry."""

import json
import re

from playwright.async_api import expect

from tests.browser.foundry.cast import ANA, BETO
from tests.support.dossier import SAM

IDS_AND_TIMES = re.compile(r'"(?:_id|id|epoch|at|timestamp|\w+Time)": [^,}\n]+')


async def save(sheet, part, name, text):
    await sheet.locator(f"[data-edit={part}]").click()
    await sheet.locator(f"[name='{name}']").fill(text)
    await sheet.locator("[type=submit]").click()
    await expect(sheet.locator(f"[data-part={part}]")).to_contain_text(text)


async def evening(stage, secret):
    """What Ana has of an evening in which the GM writes about her character."""
    await stage.set(system=True)
    await stage.staff()
    gm, ana = await stage.seat(ANA)
    for person in (gm, ana):
        await person.token("sam").dblclick()
    await save(gm.sheet("Sam"), "gm_notes", "gm_notes", secret)
    await save(ana.sheet("Sam"), "belongings", "belongings.carried", "A torch")
    stage.live.dice.push(12)
    await ana.sheet("Sam").locator("[data-trait=luck]").click()
    await expect(ana.cards.locator("[data-event=rolled]")).to_have_count(1)

    assert secret in (await gm.everything()).text
    assert secret not in (await ana.everything()).text
    relayed = [json.loads(each["data"]["text"]) for each in stage.world.emitted if each["data"].get("kind") == "down"]
    entries = [frame for frame in relayed if frame["type"] == "entry"]
    documents = [await ana.documents(kind) for kind in ("actors", "scenes")]
    state = await ana.page.evaluate("standin.api.state")
    for person in (ana, gm):
        await person.leave()
    return IDS_AND_TIMES.sub("", json.dumps([entries, documents, state], indent=1))


async def test_twin_worlds_that_differ_in_the_gms_notes_send_a_player_the_same(stage):
    first = await evening(stage, "He killed the widow")
    assert "A torch" in first
    assert await evening(stage, "He is Gutman's son") == first


async def test_the_gm_stocks_the_armoury_and_reads_a_characters_file_into_an_actor(agency):
    gm, beto = await agency.seat(BETO)
    await gm.open_table()
    await gm.table.locator("[data-open=armoury]").click()
    armoury = gm.page.locator("#recamara-armoury")
    await armoury.locator("[data-do=add_samples]").click()
    await expect(armoury).to_contain_text("Tommy gun")
    await gm.close(armoury)
    await gm.close(gm.table)

    await agency.server.do("put_character", character=SAM | {"id": "visitor", "name": "Lola"})
    file = (await agency.server.ask("export_character", character="visitor"))["file"]
    await gm.token("lola").dblclick()
    picked = {"name": "lola.json", "mimeType": "application/json", "buffer": json.dumps(file).encode()}
    await gm.sheet("Lola").locator("input[accept='.json']").set_input_files(picked)
    await expect(gm.importing).to_contain_text("Home town: — → Boston")
    await gm.importing.locator("[type=submit]").click()
    await beto.token("lola").dblclick()
    await expect(beto.sheet("Lola").locator("[data-part=belongings]")).to_contain_text("Hip flask")
