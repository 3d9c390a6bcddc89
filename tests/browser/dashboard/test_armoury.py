"""The armoury: filled once by the GM, and picked from on any sheet."""

from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import in_both_games, link_for, saved

ROWS = "Arma\tDaño\tAlcance\tMunición\tPrecio\nStar\t2d8\t2,5/12\t8\t$20\nMauser\t3d\t\t5\nPorra\t1d6\n"


async def test_pasted_rows_are_shown_first_and_a_player_picks_from_what_is_not_hidden(visit, gm, socket):
    await gm.go("armoury")
    armoury = gm.page.locator(".rc-armoury")
    await gm.do("paste")
    await gm.fill(armoury, text=ROWS)
    await expect(armoury.locator(".rc-doubt")).to_contain_text(["Line 3 is left out: Damage", "not read: Precio"])
    await expect(armoury.locator("tbody tr")).to_have_text(["Star2d882.5/12", "Porra1d6"])
    await armoury.locator("[type=submit]").click()

    await gm.do("add_weapon")
    await gm.fill(armoury, name="star", damage="4d6", hidden=True)
    await armoury.locator("[type=submit]").click()
    await expect(armoury.get_by_role("alert")).to_contain_text("there twice")
    await gm.fill(armoury, name="Silenced Luger")
    await armoury.locator("[type=submit]").click()
    await expect(armoury.locator("[data-stocked]")).to_have_text(["Porra", "Silenced Luger", "Star"])

    await socket.do("configure", settings={"players_edit": True})
    ana = await visit(await link_for(socket, "player", "ana"), viewport=PHONE)
    await ana.do("edit")
    await expect(ana.panel.locator("optgroup[label=Armoury] option")).to_have_text(["Porra (1d6)", "Star (2d8)"])
    await ana.fill(ana.panel, reuse="Star (2d8)")
    await ana.panel.locator("[type=submit]").click()
    await expect(ana.panel.locator(".rc-editor")).to_have_count(0)
    star = (await saved(socket, "Sam"))["weapons"][-1]
    assert [star[figure] for figure in ("name", "capacity", "point_blank", "range")] == ["Star", 8, 2.5, 12]


@in_both_games
async def test_the_starter_set_says_that_it_is_made_up_and_a_sheet_gets_every_figure(gm, socket, game):
    await gm.go("armoury")
    armoury = gm.page.locator(".rc-armoury")
    await gm.do("add_samples")
    await expect(armoury).to_contain_text("figures are made up")
    name = {"hardboiled": "Tommy gun", "sombra": "Submachine gun"}[game]
    stock = (await socket.settle())["armoury"].values()
    [stocked] = [each["weapon"] for each in stock if each["weapon"]["name"] == name]

    await armoury.get_by_role("button", name=name, exact=True).click()
    await gm.fill(armoury, capacity=20)
    await armoury.locator("[type=submit]").click()
    await gm.do("remove_samples")
    await expect(armoury.locator("[data-stocked]")).to_have_text([name])

    await socket.do(
        "edit_character", character="sam", changes={"skills": {"shooting": 9, "Subfusil": 9}, "weapons": []}
    )
    await gm.go("table")
    await gm.take("Sam")
    await gm.do("edit")
    await gm.panel.locator("[name=reuse]").select_option(index=1)
    await gm.panel.locator("[type=submit]").click()
    await expect(gm.panel.locator(".rc-editor")).to_have_count(0)
    [weapon] = (await saved(socket, "Sam"))["weapons"]
    figures = {field: value for field, value in stocked.items() if value and field != "trait"} | {"capacity": 20}
    assert {field: weapon.get(field) for field in figures} == figures
