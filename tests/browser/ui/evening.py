"""An evening of each game. Between them, every kind of event happens."""

from tests.browser.ui.stage import COLT

ACTOR = {
    "name": "Gutman",
    "type": "npc",
    "system": {"characteristics": {"vigour": {"value": "mucho"}}, "attributes": {"maxhp": {"value": 12}}, "age": 58},
    "items": [],
}


async def answer(gm, choice, **fields):
    (prompt,) = (await gm.settle())["prompts"]
    await gm.do("answer", prompt=prompt, choice=choice, **fields)


async def play_evening(stage, text="Un casquillo del 45 bajo la alfombra."):
    """`text` is used wherever a person types something."""
    for scene in (preparation, investigation, chase, gunfight, aftermath, paperwork):
        await scene(stage.gm, stage.dice, text)
    await stage.gm.settle()


async def preparation(gm, dice, text):
    await gm.do("configure", settings={"extras": ["healing"], "ammo_dice": "roll", "enforce": "warn"})
    await gm.do("import_actor", character="gutman", actor=ACTOR)
    for alias in (f"{text} in a hat", None):
        await gm.do("edit_character", character="wilmer", changes={"alias": alias})
    await gm.do("delete_character", character="gutman")
    await gm.do("edit_character", character="effie", changes={"max_hp": 18, "defence": "dodge", "notes": text})
    await gm.do("put_clue", clue={"id": "spare", "text": text})
    await gm.do("delete_clue", clue="spare")
    await gm.do("put_clue", clue={"id": "shell", "place": "Despacho", "text": text, "talents": ["Balística"]})


async def investigation(gm, dice, text):
    await gm.do("search", character="sam", text=text)
    await answer(gm, "give", clue="shell")
    await gm.do("share_clue", character="sam", clue="shell")
    await gm.do("search", character="effie", text=text)
    await answer(gm, "nothing")
    await gm.do("cover_tracks", character="sam", talent="Balística", text=text)
    await gm.do("check", character="effie", trait="stealth", untrained="dexterity", roll=[4], visibility="blind")
    dice.push(53, 20)
    await gm.do("opposed_check", character="sam", trait="perception", opponent="wilmer")


async def chase(gm, dice, text):
    await gm.do("forget_person", person="wilmer")
    await gm.do("meet", characters=["wilmer"])
    await gm.do("ask_roll", characters=["sam", "effie"], trait="perception", clue=await _held_by_sam(gm, text))
    await answer(gm, "roll", roll=[99])
    await gm.do("start_contest", character="sam", opponent="wilmer", trait="perception", length=2)
    (contest,) = (await gm.settle())["contests"]
    await gm.do("roll_contest", contest=contest, roll=[20], opponent_roll=[90])
    await gm.do("end_contest", contest=contest)
    await gm.do("narrate", text=text)


async def _held_by_sam(gm, text):
    await gm.do("put_clue", clue={"id": "ticket", "text": text})
    await gm.do("give_clue", character="sam", clue="ticket")
    return "ticket"


async def gunfight(gm, dice, text):
    await gm.do("start_encounter", characters=["sam", "wilmer"], surprised=["wilmer"])
    await gm.do("join_encounter", characters=["effie"])
    await gm.do("reorder_encounter", order=["sam", "effie", "wilmer"])
    await gm.do("set_situation", character="effie", presets=["cover_partial"])
    await gm.do("aim", character="sam", target="wilmer")
    dice.push(38, 4)
    await gm.do("shoot", character="sam", weapon="colt", target="wilmer", distance=18.5, presets=["cover_some"])
    shot = await gm.do("shoot", character="effie", weapon="colt", target="wilmer", bystanders=["sam"], roll=[88])
    await gm.do("undo")
    await gm.do("repeat", seq=shot["seq"], modifier=10)
    await answer(gm, "none")
    await gm.do("next_turn")
    await gm.do("announce_last_magazine", character="effie", weapon="colt")
    await gm.do("shoot", character="effie", weapon="colt", target="wilmer")
    await gm.do("act", character="effie", action="speak", text=text)
    await gm.do("next_turn")
    await gm.do("strike", character="sam", target="wilmer", manoeuvre="grapple", roll=[30])
    await answer(gm, "dodge", roll=[90])
    await gm.do("release", character="wilmer")
    await gm.do("leave_encounter", character="effie")
    await gm.do("end_encounter")


async def aftermath(gm, dice, text):
    await gm.do("resupply", character="effie", weapon="colt")
    await gm.do("set_counter", character="sam", weapon="colt", marks=0)
    await gm.do("configure", settings={"ammo_dice": "secret"})
    dice.push(9, 7, 6)
    await gm.do("shoot", character="wilmer", weapon="colt", target="sam", distance=500, roll=[12], force=True)
    await gm.do("reload", character="wilmer", weapon=COLT["id"])
    await gm.do("drop_weapon", character="wilmer", weapon="knife")
    dice.push(5, 95)
    await gm.do("adjust_hp", character="sam", amount=-25)
    dice.push(1)
    await gm.do("first_aid", character="effie", target="sam", roll=[10])
    await gm.do("advance_clock", minutes=26 * 60)
    await answer(gm, "spared")
    await gm.do("treat", character="sam")
    await gm.do("harm", characters=["wilmer"], damage="1", text=text)
    await gm.do("set_wounds", character="wilmer", dead=True)
    await gm.do("start_creation", user="cleo", method="random")
    await gm.do("submit_creation", user="cleo", sheet={})
    await gm.do("approve_creation", user="cleo")
    await gm.do("grant_improvement", characters=["sam"], levels=1, skill_points=2)
    await gm.do("improve", character="sam", skills={"first_aid": 2})


async def paperwork(gm, dice, text):
    await gm.do("stock_samples", language="es")
    await gm.do("import_case", text="# La carta", case="letter")
    await gm.do("write_case", case="letter", title=text)
    await gm.do("write_place", place="attic", case="letter", title=text)
    await gm.do("set_scene", place="attic")
    await gm.do("delete_place", place="attic")
    for command in ("close_case", "reopen_case", "delete_case"):
        await gm.do(command, case="letter")
    await gm.do("show_clue", clue="shell")
    await gm.do("write_note", character="sam", clue="shell", text=text)
    await gm.do("put_away", characters=["wilmer"])
    await gm.do("set_date", date="1931-03-14")
    await gm.do("rest", characters=["sam"], days=1, healing="2")
    await gm.do("end_evening")
    await gm.do("narrate", text=text, evening=1)


async def play_sombra_evening(stage):
    gm = stage.gm
    await gm.do("configure", settings={"extras": ["bursts", "located_wounds"]})
    await stage.put("wilmer", weapons=[{**COLT, "damage": "8", "trait": "Pistola", "rate_of_fire": 2}])
    await gm.do("shoot", character="wilmer", weapon="colt", target="sam", burst="full", rolls=[[4, 3, 2], [9, 3, 9]])
    await gm.do("advance_clock", minutes=1)
    await gm.do("treat_wound", character="sam", wound=1)
    await gm.do("adjust_hp", character="effie", amount=-3, unnoticed=True)
    await gm.do("reveal_harm", character="effie")
    await gm.settle()


async def open_every_prompt(stage, text="Miro bajo la alfombra del despacho."):
    """Leaves one prompt of each kind waiting, all about Ana's characters."""
    gm = stage.gm
    for id, luck in (("miles", [99]), ("iva", None)):
        await stage.put(id, owners=["ana"])
        await gm.do("adjust_hp", character=id, amount=-20 if luck else -12, roll=luck)
        if luck:
            await gm.do("set_wounds", character=id, needs_first_aid=False, luck_check_in=25 * 60)
    await gm.do("advance_clock", minutes=25 * 60)
    fates = {prompt["character"]: id for id, prompt in (await gm.settle())["prompts"].items()}
    await gm.do("answer", prompt=fates["miles"], choice="roll", roll=[99])
    await gm.do("put_clue", clue={"id": "shell", "place": "Despacho", "text": text, "talents": ["Balística"]})
    await gm.do("configure", settings={"ask_luck": True})
    await stage.put("floyd", owners=["ana"])
    await gm.do("adjust_hp", character="floyd", amount=-20)
    await gm.do("put_clue", clue={"id": "key", "place": "Hotel", "text": text, "skill": "perception"})
    await gm.do("search", character="sam", text=text)
    await gm.do("strike", character="wilmer", target="sam", weapon="knife")
    await gm.do("ask_roll", characters=["sam"], trait="perception", modifier=-10, text=text)
    await gm.do("opposed_check", character="wilmer", trait="vigor", opponent="sam", ask=True)
    await gm.do("group_check", character="iva", trait="perception", helpers=[{"character": "sam"}])
    await gm.do("shoot", character="sam", weapon="colt", target="wilmer", bystanders=["effie"], roll=[91])
    await gm.do("shoot", character="sam", weapon="colt", target="wilmer", also=["effie"], roll=[21])
