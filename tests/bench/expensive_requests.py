"""A table with everything at its limit, and the most expensive form of every request on it."""

from typing import NamedTuple

from recamara.rules.casebook.board import MAX_CARDS, MAX_STRINGS
from recamara_protocol.commands import MAX_STOCKED
from recamara_protocol.pictures import CHUNK_BYTES
from recamara_protocol.sheets import MAX_WEAPONS
from tests.support.pictures import chunks, png

GAME = "hardboiled"
OWNERS = [f"user-{number}" for number in range(50)]
PROMPTS_EACH = 20
NOTES = "ñ" * 10_000
MARKDOWN = "- **ñ** [ñ ![ñ ñññ\n" * 500
STAT_LINES = "Vigor 60, Disparar 50\nArma: Pistola, daño 2d10, alcance 3/15\n" * 160
CASE_FILE = f"# Case\n## People\n### Sal\n{STAT_LINES}" + "".join(f"## {n}\n{MARKDOWN}" for n in range(74))
LINE = "ñ" * 1_000
TALENTS = ["Medicina", *(f"Dote número {number}" for number in range(199))]
ATTRIBUTES = dict.fromkeys(["vigor", "dexterity", "insight", "charisma", "luck"], 100)
FRAME_BYTES = 1_000_000


class Case(NamedTuple):
    """`before` are commands that make `request` possible. It must be accepted unless `refused` has its code.

    `lasting` are like them, but too slow to play twice: they stay for the cases that follow.
    """

    request: dict
    note: str = ""
    before: tuple = ()
    refused: str | None = None
    sender: str = "gm"
    lasting: tuple = ()

    @property
    def name(self):
        return f"`{self.request['type']}`{self.note and ', '}{self.note}"


def frame(type, /, **fields):
    return {"type": type, **fields}


def weapons(damage="100d6"):
    return [
        {
            "id": f"gun-{number}",
            "name": f"Pistola número {number}",
            "damage": damage,
            "capacity": 6 + number,
            "range": 50,
        }
        for number in range(MAX_WEAPONS)
    ]


def traits(score=60):
    skills = dict.fromkeys(["shooting", "fighting", *(f"Habilidad número {number}" for number in range(198))], score)
    return {"attributes": ATTRIBUTES, "skills": skills, "talents": TALENTS}


def sheet(id, **changes):
    full = {"id": id, "name": id, "max_hp": 100_000, "owners": OWNERS, "weapons": weapons(), "notes": NOTES}
    return full | traits() | changes


def clue(id):
    return {"id": id, "text": NOTES, "place": LINE, "talents": TALENTS}


def actor(score, **changes):
    def number(value):
        return {"dtype": "Number", "value": value}

    gun = {"attributes": {"damage": {"dtype": "String", "value": "100d6"}, "capacity": number(score)}}
    system = {
        "health": {"value": 50, "max": 50},
        "attributes": {f"Habilidad número {each}": number(score) for each in range(600)},
        "biography": "<p><b>ñ</b></p>" * 40_000,
    }
    return {"name": "Sam", "system": system, "items": [{"name": "Pistola", "system": gun}] * 500} | changes


def names(size):
    return [f"c{number}" for number in range(size)]


def crowded_table(size):
    """Commands for `size` characters in one fight, as many clues, and all but two of the prompts that each can have."""
    cast = names(size)
    yield frame("configure", settings={"players_edit": True, "extras": ["healing", "bursts"], "enforce": "warn"})
    for id in cast:
        yield frame("put_character", character=sheet(id))
        yield frame("put_clue", clue=clue(id))
    for _ in range(PROMPTS_EACH - 2):
        for start in range(0, size, 50):
            yield frame("ask_roll", characters=cast[start : start + 50], trait="shooting", text="¿Lo ves?")
    yield frame("start_encounter", characters=cast)
    yield frame("search", character="c0", text=LINE)


def creation_cases(cast, vacancy):
    """A placing and a pick of talents depend on the dice, so these ones are read and then refused."""
    user = {"user": "newcomer"}
    started, whole, typed = (frame("start_creation", **user, method=each) for each in ("steps", "random", "typed"))
    full = {field: value for field, value in sheet("new").items() if field not in ("id", "owners")}
    submitted = frame("submit_creation", **user, sheet=full)
    shares = {f"Habilidad número {number}": 1 for number in range(50)}
    granted = frame("grant_improvement", characters=cast[:20], levels=9, skill_points=50, talents=1)

    yield Case(whole)
    yield Case(frame("choose_profession", **user, profession="dilettante"), before=(started,))
    yield Case(frame("complete_creation", **user), before=(started,))
    yield Case(frame("place_skills", **user, skills=shares), before=(whole,), refused="invalid")
    yield Case(frame("spend_points", **user, points={"insight": {"shooting": 0}}), before=(whole,))
    yield Case(frame("pick_talents", **user, talents=TALENTS), before=(whole,), refused="invalid")
    yield Case(submitted, before=(typed,))
    yield Case(frame("approve_creation", **user), before=(vacancy, typed, submitted))
    yield Case(frame("return_creation", **user, text=LINE), before=(typed, submitted))
    yield Case(frame("discard_creation", **user), before=(typed, submitted))
    yield Case(frame("generate_character", character="new", profession="athlete"), before=(vacancy,))
    yield Case(granted)
    yield Case(frame("improve", character="c0", skills=shares), before=(granted,))


def cases(size, prompts, picture=""):
    """`prompts` has the id of an open prompt of each kind, and `picture` is that of the largest picture."""
    cast = names(size)
    sam, others = {"character": "c0"}, cast[1:]
    gun, at = sam | {"weapon": "gun-49"}, {"target": "c1"}
    check = sam | {"trait": "Habilidad numero 197"}
    shot = frame("shoot", **gun, **at, also=others[1:4], bystanders=others[4:24], roll=[10], force=True)
    helpers = [{"character": id, "roll": [10]} for id in others[:20]]
    group = frame("group_check", **check, helpers=helpers)
    wounded = frame("adjust_hp", character="c1", amount=-60_000, roll=[1])
    ended = frame("end_encounter")
    vacancies = tuple(frame("delete_character", character=id) for id in cast[-min(10, size // 2) :])
    rewritten = {"weapons": weapons("99d6"), "notes": NOTES[1:], **traits(61)}
    empty_lists = {"junk": [[]] * (FRAME_BYTES // 3)}
    imported = (vacancies[0], frame("import_actor", character="new", actor=actor(60), owners=OWNERS))
    accents = actor(60, name="a" + "\u0301\u0316" * 50_000)

    yield Case(frame("put_character", character=sheet("c0", **rewritten, hidden=True, owners=[])))
    yield Case(frame("edit_character", **sam, changes=rewritten, base={"weapons": weapons(), **traits()}))
    for kind in ("import_actor", "preview_import"):
        yield Case(frame(kind, character="new", actor=actor(61)), "again", before=imported)
        yield Case(frame(kind, character="new", actor=accents), "100,000 accents", before=vacancies[:1])
        yield Case(frame(kind, **sam, actor=empty_lists), "1 MB of empty lists", refused="invalid")
    yield Case(
        frame("import_actor", **sam, actor=empty_lists), "by an observer", refused="forbidden", sender="observer"
    )
    yield Case(frame("add_samples", language="es"), before=vacancies)
    yield Case(frame("copy_character", **sam, count=len(vacancies)), before=vacancies)
    yield Case(frame("delete_character", **sam))
    yield Case(frame("export_character", **sam))
    stock = [weapons()[0] | {"id": f"gun-{number}", "name": f"Pistola {number}"} for number in range(MAX_STOCKED)]
    stocked = frame("stock_weapons", weapons=stock)
    yield Case(stocked)
    yield Case(frame("stock_samples", language="es"))
    yield Case(frame("unstock_weapons", stocked=[weapon["id"] for weapon in stock]), before=(stocked,))
    rows = "".join(f"Pistola {number}\t{'1+' * 20}1d6\t6\t3/15 ft\t3/10/20\n" for number in range(MAX_STOCKED))
    yield Case(frame("preview_armoury", text=rows.ljust(100_000, "\t")), before=(stocked,))
    yield Case(frame("configure", settings={"ammo": "counted", "ammo_visibility": "table", "physical_skills": TALENTS}))

    yield from creation_cases(cast, vacancies[0])

    yield Case(frame("check", **check))
    yield Case(frame("opposed_check", **check, opponent="c1"))
    yield Case(group)
    yield Case(frame("ask_roll", characters=cast[:50], trait="shooting", text=LINE))
    yield Case(frame("secret_roll", characters=cast[:50], trait="Habilidad numero 197"))
    yield Case(chase := frame("start_contest", **check, opponent="c1", length=2))
    yield Case(frame("roll_contest", roll=[30], opponent_roll=[99]), "that wins it", before=(chase,))
    yield Case(frame("end_contest"), before=(chase,))
    yield Case(frame("narrate", text="a %%b%% " * 1_250, characters=cast[:20]))
    yield Case(frame("answer", prompt=prompts["search"], choice="give", clue="c1", clues=cast[:20]))
    yield Case(frame("cancel_prompt", prompt=prompts["roll"]))

    yield Case(shot)
    yield Case(frame("strike", **sam, **at))
    yield Case(frame("aim", **sam, **at))
    yield Case(frame("act", **sam, action="move", text=LINE))
    yield Case(frame("set_situation", **sam, also=others[:20], presets=["cover_some", "target_vehicle_fast"]))
    yield Case(frame("release", **sam))
    for kind in ("reload", "resupply", "announce_last_magazine", "drop_weapon"):
        yield Case(frame(kind, **gun))
    yield Case(frame("set_counter", **gun, marks=1))
    yield Case(frame("pick_up_weapon", **gun), before=(frame("drop_weapon", **gun),))
    unarmed = frame("edit_character", character="c1", changes={"weapons": weapons()[:-1]})
    yield Case(frame("move_weapon", **gun, **at), before=(unarmed,))

    yield Case(frame("adjust_hp", **sam, amount=-100_000))
    yield Case(frame("harm", characters=cast[:50], damage="100d1000", resist="luck", resisted_damage="100d1000"))
    yield Case(frame("set_wounds", **sam, dead=True))
    yield Case(frame("first_aid", **sam, **at, untrained="insight", roll=[1]), before=(wounded,))
    yield Case(frame("medicine", **sam, **at, untrained="insight", roll=[1]), before=(wounded,))
    yield Case(frame("treat", character="c1"), before=(wounded,))
    neglected = frame("put_character", character=sheet("c1", owners=[]))
    yield Case(frame("advance_clock", minutes=366 * 24 * 60), "a year of Luck checks", before=(neglected, wounded))
    yield Case(frame("rest", characters=cast[:20], days=90, healing="100d2-199"), before=(ended, neglected, wounded))
    yield Case(frame("set_date", date="1931-03-14"))
    yield Case(frame("end_evening"))

    yield Case(frame("start_encounter", characters=cast, surprised=cast, hide=cast), before=(ended,))
    duel = frame("start_encounter", characters=cast[:2])
    yield Case(frame("join_encounter", characters=cast[2:], surprised=cast[2:], hide=cast[2:]), before=(ended, duel))
    yield Case(frame("leave_encounter", **sam))
    yield Case(frame("reorder_encounter", order=cast[::-1]))
    yield Case(frame("next_turn"))
    yield Case(frame("change_round", round=1))
    yield Case(frame("previous_turn"), before=(frame("next_turn"),))
    yield Case(ended)

    found = frame("give_clue", **sam, clue="c0")
    yield Case(frame("put_clue", clue=clue("c0") | {"talents": TALENTS[::-1]}))
    yield Case(frame("delete_clue", clue="c0"))
    yield Case(found | {"also": others[:20], "with_talent": True})
    yield Case(frame("reveal_clue", clue="c0"))
    yield Case(frame("show_clue", clue="c0", characters=cast[:20]))
    yield Case(frame("write_note", **sam, clue="c0", text=LINE * 2, shared=True), before=(found,))
    yield Case(meeting := frame("meet", characters=cast[:50]))
    yield Case(frame("forget_person", person=cast[0]), before=(meeting,))
    yield Case(frame("talent_grid", characters=cast))
    yield Case(frame("search", character="c1", text=LINE))
    yield Case(frame("share_clue", **sam, clue="c0"), before=(found,))
    yield Case(frame("cover_tracks", **sam, talent=TALENTS[-1], text=LINE))

    opened = frame("write_case", case="case", title="Case", gm_notes=MARKDOWN, people=cast)
    placed = frame("write_place", place="place", case="case", title=LINE, gm_notes=MARKDOWN)
    yield Case(opened)
    yield Case(placed, before=(opened,))
    yield Case(frame("set_scene", place="place"), before=(opened, placed))
    yield Case(frame("follow_link", name=LINE, case="case"), before=(opened, placed))
    noted = [frame("edit_character", character=each, changes={"gm_notes": MARKDOWN[:10_000]}) for each in cast[:10]]
    yield Case(frame("person_notes", characters=cast[:10]), before=tuple(noted))
    yield Case(
        frame("write_clue", clue="c0", markdown=MARKDOWN[:10_000], gm_notes=MARKDOWN, case="case"), before=(opened,)
    )
    yield Case(frame("put_away", characters=cast, clues=cast))
    for kind in ("import_case", "preview_case"):
        yield Case(frame(kind, text=CASE_FILE), before=vacancies[:1])
    yield Case(frame("preview_case", text="<p><b>ñ</b> ñ</p>" * 14_000, html=True), "of rich text")
    yield Case(frame("read_passage", html=STAT_LINES[:9_000].replace("\n", "<br>")))
    yield Case(frame("read_person", text=STAT_LINES))
    yield Case(frame("sample_case", language="es"))

    everyone_hidden = frame("join_encounter", characters=[], hide=cast)
    yield from board_cases(sam)
    yield Case(frame("undo"), "of a change to everyone", before=(everyone_hidden,))
    yield Case(frame("preview_undo"), before=(everyone_hidden,))
    yield Case(frame("repeat", modifier=10), before=(shot, frame("undo")))

    yield Case(frame("odds", command=shot), "of a shot")
    yield Case(frame("target_odds", attacks=[frame("strike", **sam, **at)] * 50))
    yield Case(frame("odds", command=group), "of a group check")
    yield Case(frame("preview_sheet", sheet=sheet("new")))
    yield Case(frame("forecast", shots=50))
    yield Case(frame("recap"), "of all that went before", before=(frame("end_evening"),))
    yield Case(frame("preview_rest", days=90, characters=cast[:20], healing="100d2-149"), before=(wounded,))
    away = frame("put_away", characters=cast[:20])
    yield Case(frame("archive", limit=500, text="a"), "searching", before=(away,))
    yield Case(frame("history", limit=500))
    yield Case(frame("history", limit=500, text="pistola numero"), "searching")
    for kind in (
        "ping",
        "rulebook",
        "dice_stats",
        "follow_presence",
        "list_links",
        "last_backup",
        "capacity",
        "repair_table",
        "host",
    ):
        yield Case(frame(kind))
    yield Case(frame("export_table", part=0))
    yield Case(frame("upload_picture", **chunks(png(size=CHUNK_BYTES))[0]))
    yield Case(frame("get_picture", picture=picture))
    yield Case(frame("get_picture", picture=picture), "by an observer", refused="invalid", sender="observer")
    yield Case(frame("picture_usage"))
    yield Case(frame("remove_unused_pictures"))
    yield Case(frame("create_link", role="observer", origin="https://" + "a" * 190))
    yield Case(frame("revoke_link", link="none"), refused="invalid")
    yield Case(frame("set_phones", on=False), refused="forbidden")

    # Only those whom nobody plays are put away with their case, and only the hidden ones are deleted with it.
    offstage = (frame("edit_character", character=id, changes={"owners": [], "hidden": True}) for id in cast)
    filed = (frame("write_clue", clue=id, place_id="place") for id in cast)
    closed = frame("close_case", case="case")
    yield Case(closed, lasting=(opened, placed, *filed, *offstage))
    yield Case(frame("reopen_case", case="case"), before=(closed,))
    yield Case(frame("export_case", case="case"))
    yield Case(frame("delete_place", place="place"))
    yield Case(frame("delete_case", case="case"))


def board_cases(sam):
    """On a board with all its cards and strings but one."""

    def card(number):
        return frame("pin", **sam, pin=f"p{number}", x=number, y=0, text=LINE)

    def string(one, other):
        return frame("tie", **sam, ends=[f"p{one}", f"p{other}"], text=LINE[:200])

    last = MAX_CARDS - 1
    full = (*map(card, range(last)), *(string(n // 3, n // 3 + n % 3 + 1) for n in range(MAX_STRINGS - 1)))
    yield Case(card(last), lasting=full)
    yield Case(string(0, last))
    yield Case(frame("edit_pin", **sam, pin="p0", text="ñ\n" * 500, base=LINE))
    yield Case(frame("untie", **sam, ends=["p0", f"p{last}"]))
    yield Case(frame("unpin", **sam, pin="p0"))
    yield Case(frame("start_board", **sam))
    yield Case(frame("delete_board", board=1))
