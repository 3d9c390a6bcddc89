"""Random commands for a table as it stands: most of them legal, and enough of them not."""

from collections.abc import Callable
from random import Random
from typing import get_args

from recamara.games import GAMES
from recamara.table import Viewer
from recamara_protocol.base import Band, Manoeuvre
from tests.rules.cast import COLT, KNIFE, THUG, hardboiled_table, sombra_table
from tests.rules.harness import ANA, BEA, GM, OBSERVER, request
from tests.table.board_moves import work_on_the_board
from tests.table.creation_moves import create

PLAYED = ["hardboiled", "sombra"]
TOMMY = COLT | {"id": "tommy", "name": "Tommy", "capacity": 30, "bursts": {"short": 3, "full": 31}, "rate_of_fire": 3}
SETTINGS = {
    "ammo": ["counted", "counted", "counted", "off"],
    "ammo_visibility": ["gm", "owner", "table"],
    "ammo_dice": ["roll", "secret"],
    "high_threshold": [8, 12, 15],
    "announce_last_magazine": [False, True],
    "extras": [[], *(GAMES[game].book.extras for game in PLAYED)],
    "enforce": ["strict", "strict", "warn"],
    "player_dice": [False, True],
    "players_edit": [False, True],
    "ask_luck": [False, True, True],
}


def sheet(game, character_id, **fields):
    """Frail and well armed, so that things happen."""
    skills = {"Disparar": 17, "Pelear": 16, "Esquivar": 15, "Persuasión": 14, "Primeros Auxilios": 20}
    own = (
        {"skills": skills, "armour": 1}
        if game == "sombra"
        else {"skills": THUG["skills"] | {"natural_science": 80, "first_aid": 80}}
    )
    armed = {"max_hp": 16, "weapons": [COLT, TOMMY, KNIFE], "talents": ["Medicina", "Balística"]}
    return THUG | {"id": character_id, "name": character_id.title()} | armed | own | fields


def random_table(game):
    table = hardboiled_table() if game == "hardboiled" else sombra_table()
    for character_id, fields in CAST.items():
        table.do("put_character", sheet(game, character_id, **fields))
    table.configure(high_threshold=11, extras=GAMES[game].book.extras)
    table.do("put_clue", clue=clue_sheet("casing"))
    return table


CAST = {"sam": {"owners": ["ana"]}, "vera": {"owners": ["bea"]}, "thug": {}, "spy": {"hidden": True}}


def clue_sheet(clue_id):
    return {
        "id": clue_id,
        "place": "The alley",
        "text": f"All about {clue_id}",
        "talents": ["Balística"],
        "skill": "persuasion",
    }


class Moves:
    """Each family of moves is a method that returns a frame."""

    def __init__(self, table, random: Random):
        self.table, self.state, self.random = table, table.state, random
        self.cast = list(self.state.characters)

    def make(self, family: Callable[["Moves"], dict]) -> tuple[Viewer, dict]:
        frame = request("next_turn") if self.turn_is_spent and self.chance(0.4) else family(self)
        viewer = self.sender(frame)
        if self.chance(0.1 if viewer == GM else 0.02):
            frame["force"] = True
        if viewer != GM and self.chance(0.05):  # Guessing at what may be hidden.
            frame |= {
                field: "ghost"
                for field in ("target", "opponent", "clue", "person")
                if isinstance(frame.get(field), str)
            }
        return viewer, frame

    def sender(self, frame):
        if self.chance(0.06):
            return self.pick(ANA, BEA, OBSERVER)
        if "user" in frame and self.chance(0.3):
            return Viewer("player", frame["user"])
        prompt = self.state.prompts.get(frame.get("prompt"))
        about = prompt.character if prompt and not prompt.gm_decides else frame.get("character")
        if frame["type"] == "next_turn":
            about = self.current
        character = self.state.characters.get(about) if frame["type"] in FOR_OWNERS else None
        return Viewer("player", character.owners[0]) if character and character.owners and self.chance(0.6) else GM

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *options):
        return self.random.choice(options)

    def some(self, probability=0.15, **options):
        """A few of these optional fields, each with one of its values."""
        return {field: self.pick(*values) for field, values in options.items() if self.chance(probability)}

    @property
    def current(self):
        return self.state.encounter.current if self.state.encounter else None

    @property
    def turn_is_spent(self):
        game = GAMES[self.state.game]
        left = self.current and game.actions_left(self.state.characters[self.current], self.state.encounter)
        return left and not left.complex

    def anyone(self):
        return self.pick(*self.cast) if self.cast and self.chance(0.97) else "nobody"

    def several(self):
        return self.random.sample(self.cast, self.random.randint(0, len(self.cast))) or [self.anyone()]

    def actor(self):
        if self.chance(0.15):
            return self.anyone()
        standing = [key for key, each in self.state.characters.items() if each.hp > 0 and not each.wounds.dead]
        return self.current or self.pick(*standing or ["nobody"])

    def weapon(self, character_id):
        character = self.state.characters.get(character_id)
        held = [weapon.id for weapon in character.weapons] if character else []
        return self.pick(*held, *held[:1] * 3) if held and self.chance(0.97) else "nothing"

    def trait(self):
        return self.pick(*["persuasion", "Pelear", "shooting"] * 3, "luck", "driving", "juggling")

    def faces(self):
        count, sides = (1, 100) if (self.state.game == "hardboiled") == self.chance(0.95) else (3, 10)
        return [self.random.randint(0, sides) for _ in range(count)]

    def rolling(self):
        return self.some(modifier=[-20, -5, 5, 30], untrained=["insight"], roll=[self.faces()])

    def situation(self):
        staying = [preset.id for preset in GAMES[self.state.game].book.presets.values() if preset.situation]
        return self.random.sample(staying, min(len(staying), self.pick(0, 1, 1, 2)))

    def clue(self):
        return self.pick(*self.state.clues, *self.state.clues, "letter")

    # Families

    def check(self):
        fields = {"trait": self.trait(), **self.rolling()}
        seen = self.some(0.4, visibility=["gm", "blind"])
        leader, *others = (
            self.random.sample(self.cast, len(self.cast)) if self.chance(0.9) and self.cast else ["sam"] * 2
        )
        helpers = [{"character": each, **self.some(roll=[self.faces()])} for each in others[:2]]
        for_a_clue = self.some(0.5, clue=[self.clue()], whoever_can=[True])
        return self.pick(
            request("check", self.anyone(), **fields, **seen),
            request("opposed_check", self.anyone(), opponent=self.anyone(), **fields, **seen, **self.some(ask=[True])),
            request("group_check", leader, helpers=helpers, **fields, **self.some(ask=[False])),
            request("ask_roll", characters=self.several()[:2], trait=self.trait(), **seen, **for_a_clue),
        )

    def direct(self):
        """What the GM does alone: a secret roll, a line, or a contest."""
        contest, trait = self.pick(*self.state.contests or ["none"]), self.trait()
        line = {"text": self.pick("It rains", "It rains %%blood%%"), **self.some(0.4, characters=[[self.anyone()]])}
        start = request("start_contest", self.anyone(), opponent=self.anyone(), trait=trait, length=self.pick(2, 3))
        carry_on = [request("roll_contest", contest=contest)] * 2 + [request("end_contest", contest=contest)] * 2
        return self.pick(
            request("secret_roll", characters=self.several()[:3], trait=trait),
            request("narrate", **line, **self.some(0.5, evening=[1])),
            start,
            *(carry_on if self.state.contests else [start]),
        )

    def shoot(self):
        who = self.actor()
        weapon, further = self.weapon(who), self.anyone()
        crowd = self.some(0.25 if self.state.game == "hardboiled" or weapon == "tommy" else 0.02, also=[[further]])
        crowd |= self.some(0.25 if self.state.game == "hardboiled" else 0.02, bystanders=[self.several()])
        return request(
            "shoot",
            who,
            weapon=weapon,
            **self.some(0.4 if weapon == "tommy" else 0.02, burst=["short", "full"]),
            **self.rolling(),
            **self.some(0.9, target=[self.anyone()]),
            **crowd,
            **({"distances": {further: 30}} if "also" in crowd else {}),
            **self.some(distance=[3, 30, 99]),
            **self.some(0.08, band=get_args(Band), in_sight=[False], presets=[["cover_some"]]),
        )

    def strike(self):
        who = self.actor()
        how = self.some(0.4, weapon=[self.weapon(who)], manoeuvre=get_args(Manoeuvre))
        how |= self.some(0.05, damage_roll=[[3]])
        return request("strike", who, target=self.anyone(), **how, **self.rolling())

    def act(self):
        who = self.actor()
        for character in self.state.characters.values():
            if (aimed_at := GAMES[self.state.game].aiming_at(character)) and self.chance(0.3):
                return request("aim", character.id, target=aimed_at)
        return self.pick(
            request("act", who, action=self.pick("move", "disengage", "whistle"), **self.some(cost=["complex"])),
            request("aim", who, target=self.pick(self.anyone(), "thug")),
            request("reload", who, weapon=self.weapon(who)),
            request("set_situation", who, presets=self.situation(), **self.some(also=[self.several()])),
            request(self.pick("first_aid", "medicine"), who, target=self.anyone(), **self.rolling()),
        )

    def handle(self):
        who = self.actor()
        weapon = {"weapon": self.weapon(who)}
        counter = self.some(0.5, marks=[0, 1, 2], dry=[False, True], last_magazine=[False, True], rounds=[0, 2])
        kind = self.pick("drop_weapon", "pick_up_weapon", "pick_up_weapon", "resupply", "announce_last_magazine")
        return self.pick(
            request(kind, who, **weapon),
            request(kind, who, **weapon),
            request("move_weapon", who, target=self.anyone(), **weapon),
            request("set_counter", who, **weapon, **counter),
        )

    def answer(self):
        if not self.state.prompts:
            return self.strike()
        prompt = self.pick(*self.state.prompts.values())
        if getattr(prompt, "until", None) and self.chance(0.5):  # The clock is stopped, perhaps in a rest.
            return self.rest()
        if self.chance(0.1):
            return request("cancel_prompt", prompt=self.pick(prompt.id, prompt.id, "gone"))
        return request(
            "answer",
            prompt=prompt.id,
            choice=self.pick(*prompt.options) if self.chance(0.95) else "flee",
            targets=getattr(prompt, "candidates", [])[:2] if self.chance(0.9) else self.several(),
            text="A matchbook",
            **self.rolling(),
            **self.some(0.6, clue=[self.clue()]),
            **self.some(0.1, clues=[["casing", "letter"]]),
            **self.some(trait=[self.trait()]),
        )

    def wound(self):
        who, either = self.anyone(), [False, True]
        if self.state.game == "sombra" and self.chance(0.4):
            return self.pick(
                *[request("adjust_hp", who, amount=self.pick(-9, -2), unnoticed=True)] * 2,
                request("reveal_harm", who),
                *[request("treat_wound", who, wound=self.pick(1, 1, 2), remove=self.chance(0.5))] * 2,
            )
        wounds = self.some(0.25, dead=either, unconscious=either, needs_first_aid=either, luck_check_in=[None, 1])
        return self.pick(
            request("adjust_hp", who, amount=self.pick(-16, -8, -3), **self.some(roll=[self.faces()])),
            request("adjust_hp", who, amount=self.pick(-8, 4, 40, 40)),
            request("adjust_hp", who, **{self.pick("damage", "healing"): "2d6"}),
            request("harm", characters=self.several()[:2], damage="2d8", **self.some(0.5, resist=[self.trait()])),
            request("set_wounds", who, **self.pick(wounds, {"dead": False, "unconscious": False})),
            request(self.pick("treat", "release"), who),
        )

    def rest(self):
        how = self.some(0.5, reload=[True], force=[True])
        return request("rest", characters=self.several()[:2], days=self.pick(1, 2), healing="1d4", **how)

    def wait(self):
        return self.pick(
            *[request("advance_clock", minutes=self.pick(1, 10, 60, 25 * 60, 28 * 60))] * 4,
            self.rest(),
            request("set_date", date=self.pick("1931-03-14", None)),
            request("end_evening"),
        )

    def turn(self):
        encounter = self.state.encounter
        joining = self.several()
        joiners = {"characters": joining, **self.some(0.3, surprised=[joining[:1]])}
        joiners |= self.some(0.15, reveal=[joining[:2]], hide=[joining[2:3]])
        if self.chance(0.8 if encounter is None else 0.03):
            return request("start_encounter", **joiners)
        if self.chance(0.65):
            return request("next_turn", **self.some(round=[1, 2], current=[self.current, self.anyone(), None]))
        order = self.random.sample(encounter.order, len(encounter.order)) if encounter else []
        return self.pick(
            request("join_encounter", **joiners),
            request("leave_encounter", self.anyone()),
            request("reorder_encounter", order=order),
            request("previous_turn"),
            request("change_round", round=self.pick(1, 2), back=self.chance(0.3)),
            request("end_encounter"),
        )

    def investigate(self):
        who, clue = self.anyone(), self.clue()
        return self.pick(
            *[request("search", who, text="I search the alley")] * 3,
            request("put_clue", clue=clue_sheet(self.pick("casing", "letter"))),
            request("delete_clue", clue=clue),
            request("give_clue", who, clue=clue, **self.some(also=[[self.anyone()]], with_talent=[True])),
            request("reveal_clue", clue=clue),
            request("show_clue", clue=clue, **self.some(0.7, characters=[[who], [who, self.anyone()]])),
            request("write_note", who, text=self.pick("Odd", "Odd", ""), clue=clue, shared=self.chance(0.5)),
            request("write_note", who, text=self.pick("Liar", ""), person=self.anyone(), shared=self.chance(0.5)),
            *[request("share_clue", who, clue=clue)] * 2,
            request("cover_tracks", who, talent=self.pick("balistica", "Química")),
        )

    def prepare(self):
        case, place = self.pick("docks", "docks", "club"), self.pick("pier", "bar")
        text = self.some(0.5, markdown=["A **torn** letter", "A letter"], gm_notes=["Forged"], title=["The letter"])
        where = self.pick({}, {"case": case}, {"case": None}, {"place_id": place}, {"place": "The alley"})
        return self.pick(
            *[request("write_case", case=case, title=case.title(), **self.some(0.5, people=[[self.anyone()]]))] * 3,
            *[request("write_place", place=place, case=case, title=self.pick("Pier 9", "The bar"))] * 3,
            *[request("write_clue", clue=self.clue(), **text, **where)] * 2,
            request(self.pick("close_case", "reopen_case"), case=case),
            request("delete_case", case=case),
            request(
                "import_case", case=case, text=f"# {case}\n## People\n### {place}\nHP 9\n## Bar\n### {place}\n> Ash"
            ),
            request("delete_place", place=place),
            request("set_scene", place=self.pick(place, place, None)),
            request("meet", characters=[self.anyone()]),
            request("forget_person", person=self.anyone()),
            request("put_away", characters=[self.anyone()], back=self.chance(0.5)),
        )

    def edit(self):
        known, who = self.pick(*CAST), self.anyone()
        changes = self.some(
            0.2,
            name=["Renamed"],
            hidden=[False, True],
            owners=[[], ["ana"], ["bea", "ana"]],
            max_hp=[5, 16, 33],
            defence=[None, "dodge", "parry", "none"],
            weapons=[[], [COLT | {"capacity": 60}], [COLT | {"damage": "1d"}]],
            skills=[{"shooting": 20}],
            dossier=[None, {"profession": "Reporter", "counters": {"Morality": 3}}],
            belongings=[None, {"savings": 12.5, "carried": ["Torch"]}],
        )
        if (masked := [each for each in self.state.characters if self.has_alias(each)]) and self.chance(0.3):
            return request("edit_character", self.pick(*masked), changes={"alias": None})
        return self.pick(
            *[request("edit_character", who, changes=changes)] * 2,
            request("edit_character", who, changes=changes, base={"weapons": [COLT], "skills": {}, "owners": ["ana"]}),
            *[request("put_character", sheet(self.state.game, known, hp=16, **CAST[known]))] * 2,
            request("edit_character", who, changes={"alias": None if self.has_alias(who) else "The stranger"}),
            request("copy_character" if len(self.cast) < 5 else "delete_character", who),
            request("delete_character", who),
        )

    def stock(self):
        return self.pick(
            request("stock_weapons", weapons=[self.pick(COLT, KNIFE)], **self.some(0.5, hidden=[False, True])),
            request("stock_samples", language="es"),
            request("unstock_weapons", stocked=[self.pick("colt", "knife")]),
        )

    def has_alias(self, character_id):
        return character_id in self.state.characters and self.state.characters[character_id].alias

    def configure(self):
        return request("configure", settings={"ammo": "narrative"} | self.some(0.3, **SETTINGS))

    def undo(self):
        return request("undo", **self.some(seq=[len(self.table.journal), 1]))

    def repeat(self):
        undone = [seq for seq, past in self.table.journal.items() if past.status == "undone"]
        if not undone:
            return self.undo()
        adjusted = self.some(0.1, modifier=[-10], distance=[30], modifiers=[{self.anyone(): 20}])
        return request("repeat", seq=self.pick(*undone[-2:] * 4, 1), **adjusted)


FOR_OWNERS = {
    *("pin", "edit_pin", "unpin", "tie", "untie", "start_board"),
    "write_note",
    *("check", "opposed_check", "shoot", "strike", "act", "aim", "reload", "first_aid", "medicine", "answer"),
    *("drop_weapon", "pick_up_weapon", "move_weapon", "next_turn", "search", "share_clue", "cover_tracks"),
    "edit_character",
    "improve",
    "set_situation",
}
WEIGHTS = {
    Moves.check: 2,
    Moves.direct: 2,
    Moves.prepare: 2,
    Moves.shoot: 7,
    Moves.strike: 2,
    Moves.act: 3,
    Moves.handle: 2,
    Moves.answer: 5,
    Moves.wound: 3,
    Moves.wait: 2,
    Moves.turn: 4,
    Moves.investigate: 2,
    Moves.edit: 2,
    create: 2,
    work_on_the_board: 1,
    Moves.stock: 1,
    Moves.configure: 1,
    Moves.undo: 2,
    Moves.repeat: 1,
}
FAMILIES = [family for family, weight in WEIGHTS.items() for _ in range(weight)]
