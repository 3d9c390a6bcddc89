"""Random moves of a campaign: typing lines that can be told apart, dropping files, and meeting people."""

from tests.formats.actors.actors import detective, gun
from tests.rules.harness import request
from tests.table.board_moves import work_on_the_board

PICTURES = {f"{name}.png": "pic-" + name * 24 for name in "abc"}


def typed_line(number):
    return f"typed{number}"


def write(moves):
    """Somebody adds a line to a text as it stands."""
    view, line = moves.table.known(), moves.table.new_line()

    def added(held, field):
        return f"{held.get(field, '')}\n{line}"

    def one_of(part):
        return moves.pick(*view.get(part, {}).values() or [{"id": "none"}])

    sheet, page, field = one_of("characters"), one_of("clue_pages"), moves.pick("notes", "gm_notes")
    case, place, text = one_of("cases"), one_of("places"), moves.pick("markdown", "gm_notes")
    return moves.pick(
        request("edit_character", sheet["id"], changes={field: line}, base={field: ""}),
        request("write_case", case=case["id"], gm_notes=added(case, "gm_notes")),
        request("write_place", place=place["id"], gm_notes=added(place, "gm_notes")),
        request("write_clue", clue=page["id"], **{text: added(page, text)}),
    )


def note(moves):
    subject = moves.pick({"person": moves.pick(*moves.state.people, moves.anyone())}, {"clue": moves.clue()})
    text = moves.table.new_line()
    return request("write_note", moves.pick("sam", "vera"), text=text, base="", shared=moves.chance(0.5), **subject)


def write_on_the_board(moves):
    return work_on_the_board(moves, moves.table.new_line())


def drop_a_file(moves):
    """One of two cases, which have a person in common, and never quite the same file twice."""

    def word():
        return f"filed{moves.random.randint(1, 4)}"

    def some(*lines):
        return "".join(f"{line}\n" for line in lines if moves.chance(0.8))

    picture = f"![]({moves.pick(*PICTURES)})"
    text = (
        f"# {moves.pick('First', 'Second')}\n{some(word())}"
        + some(f"## Investigators\n### Lou\nHP 9\n> {word()}\n")
        + f"## People\n### Doyle\n{some('HP 9', f'Alias: {word()}', picture, word())}"
        + some(f"### {word()}\nHP 5\n")
        + f"## {moves.pick('The pier', 'The pier', word())}\n{some('People: Doyle', word(), '[[Key]]')}"
        + some(*(f"### {title}\n> {title} {word()} {some(picture)}\n{word()}\n" for title in ("Ash", "Key", word())))
    )
    return request("import_case", text=text, pictures=PICTURES)


def run_a_case(moves):
    who, case = moves.anyone(), moves.pick(*moves.state.cases, "none")
    return moves.pick(
        *[request("give_clue", moves.pick("sam", "vera"), clue=moves.clue())] * 3,
        request("reveal_clue", clue=moves.clue()),
        request("meet", characters=[who]),
        request("set_scene", place=moves.pick(*moves.state.places, None)),
        request("write_place", place=moves.pick(*moves.state.places, "none"), people=[who]),
        request("write_clue", clue=moves.clue(), known_by=[who]),
        request("forget_person", person=moves.pick(*moves.state.people, who)),
        request("delete_place", place=moves.pick(*moves.state.places, "none")),
        request("edit_character", who, changes={"hidden": moves.chance(0.5)}, meet=moves.chance(0.5)),
        request(moves.pick("close_case", "reopen_case", "reopen_case"), case=case),
    )


def bring_someone(moves):
    return moves.pick(
        *[request("import_actor", "ines", actor=detective(gun()))] * 3,
        request("generate_character", "extra"),
        request("add_samples", language="es") if len(moves.cast) < 9 else request("delete_character", moves.cast[-1]),
    )


def make_by_hand(moves):
    """Each step's answer is what the dice would have chosen."""
    creation = moves.state.creations.get("dora")
    if creation is None or creation.step in ("details", "submitted"):
        return request("discard_creation" if creation else "start_creation", user="dora")
    if moves.state.game != "hardboiled":
        return request("discard_creation", user="dora")
    trial = moves.table.fork()
    trial.do("complete_creation", user="dora")
    done = trial.view()["creations"]["dora"]
    return {
        "profession": request("choose_profession", user="dora", profession=moves.pick("spy", "professor", "athlete")),
        "skills": request("place_skills", user="dora", skills=done.get("placed", {})),
        "points": request("spend_points", user="dora", points=done.get("spent", {})),
        "talents": request("pick_talents", user="dora", talents=done.get("picked", [])),
    }[creation.step]


CAMPAIGN_FAMILIES = [
    *[write, note, run_a_case] * 3,
    *[drop_a_file, write_on_the_board] * 2,
    bring_someone,
    make_by_hand,
]
