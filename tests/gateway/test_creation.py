"""A character in the making, on a real server."""

from tests.support.pictures import download, png, upload


async def test_a_creation_outlasts_a_restart_and_goes_on(live, table):
    bea = await table.connect(as_user="bea")
    await bea.do("start_creation", user="bea")
    await bea.do("choose_profession", user="bea", profession="spy")
    before = bea.state["creations"]
    await live.restart()
    bea = await table.connect(as_user="bea")
    assert bea.state["creations"] == before
    await bea.do("complete_creation", user="bea")
    assert bea.state["creations"]["bea"]["sheet"]["dossier"]["profession"] == "Espía"


async def test_its_portrait_is_its_players_own_and_reaches_the_others_only_on_approval(table):
    gm, bea, ana = await table.connect(), await table.connect(as_user="bea"), await table.connect(as_user="ana")
    sheet = {"name": "Inés", "max_hp": 18}
    await bea.do("start_creation", user="bea", method="typed")
    taken = await bea.refused("submit_creation", user="bea", sheet=sheet | {"portrait": await upload(gm, png())})
    assert taken["cause"] == "unknown_picture"

    portrait = await upload(bea, png())
    await bea.do("submit_creation", user="bea", sheet=sheet | {"portrait": portrait})
    assert (await ana.refused("get_picture", picture=portrait))["cause"] == "unknown_picture"
    await gm.do("approve_creation", user="bea")
    assert await download(ana, portrait) == png()
