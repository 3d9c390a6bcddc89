"""What the GM's notes have beyond a clue's text: links, tables and lines to read aloud."""

import pytest

from recamara.games import GAMES
from recamara.rules.casebook.gm_notes import MAX_CELLS, read_notes
from recamara.rules.casebook.links import LINK
from recamara.rules.casebook.prose import plain_text
from tests.formats.case_file.files import WIDOW, id_of
from tests.rules.casebook.test_prose import shape
from tests.rules.harness import ANA, Table


@pytest.mark.parametrize(
    ("typed", "shown", "name"),
    [("[[Sal]]", "Sal", "Sal"), ("[[ Sal | the  hat ]]", "the hat", "Sal"), ("[[#The key]]", "The key", "#The key")],
)
def test_a_link_has_a_name_and_what_it_shows(typed, shown, name):
    (link,) = read_notes(typed).elements[0].children
    assert (link.kind, link.text, link.name) == ("link", shown, name)


@pytest.mark.parametrize(
    "typed", ["[[/r 2*3*4]]", "[[1d6]]", "[[d100]]", "[[ ]]", "\\[[Sal]]", "`[[Sal]]`", "![[Sal]]"]
)
def test_a_roll_a_picture_or_an_escaped_link_is_none(typed):
    assert "link" not in repr(read_notes(typed).elements)


@pytest.mark.parametrize(
    ("typed", "shown", "name"),
    [
        ("[the **old** pier](https://example.org/a_b_(c))", "the old pier", "https://example.org/a_b_(c)"),
        ("[Sal](People/Sal%20Moretti.md#alibi)", "Sal", "People/Sal%20Moretti.md#alibi"),
        ("[Sal](<Sal Moretti.md>)", "Sal", "Sal Moretti.md"),
        ("[1. The key](#the-key)", "1. The key", "#the-key"),
        ('<a href="https://example.org/?a&amp;b">the pier</a>', "the pier", "https://example.org/?a&b"),
        ("[ ](http://example.org)", "http://example.org", "http://example.org"),
    ],
)
def test_a_markdown_link_shows_its_words_and_keeps_its_address(typed, shown, name):
    assert [(each.kind, each.text, each.name) for each in read_notes(typed).elements[0].children] == [
        ("link", shown, name)
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("[a](javascript:alert(1))", "[a](javascript:b.md)", "[a](file:///b.md)", "[a](data:text/html,b)"),
        *("[Colt](2d10)", "[Colt](2d10) (see guns.md)", '[a](b.md "a title")', "[a] (#b)"),
        *("![a](https://example.org/a.png)", '<a href="javascript:alert(1)">a</a>', "<script>a</script>"),
        *('<b class="secret">a</b>', "<b>a", "<b>a</i>", "<details>a</details>", "<!-- a -->", "<\u017f>a</\u017f>"),
    ],
)
def test_any_other_link_or_html_stays_as_typed(typed):
    assert shape(read_notes(typed).elements) == [("paragraph", typed)]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<b>a <I>b</I></b> <del>c</del>", "**a *b*** ~~c~~"),
        ("<strong>[[Sal]] *lies*</strong>.", "**[[Sal]] _lies_**."),
        ("a<br>b<br />\nc", "a\nb\nc"),
        ("*a <b>b* c</b>", "\\*a **b\\* c**"),
    ],
)
def test_plain_html_reads_as_the_same_markdown(html, markdown):
    assert read_notes(html).elements == read_notes(markdown).elements


def test_a_table_has_rows_of_cells():
    assert shape(read_notes("When:\n| a | b |\n|---|--:|\n| **c** | [[d\\|e]] |\n| f |").elements) == [
        ("paragraph", "When:"),
        (
            "table",
            ("row", ("cell", "a"), ("cell", "b")),
            ("row", ("cell", ("strong", "c")), ("cell", ("link",))),
            ("row", ("cell", "f"), ("cell",)),
        ),
    ]


def test_a_link_in_a_table_needs_no_backslash():
    (table,) = read_notes("| a | b |\n|---|---|\n| [[Sal|the hat]] | c |").elements
    assert [plain_text([cell]) for cell in table.children[1].children] == ["the hat", "c"]


@pytest.mark.parametrize("text", ["| a |\n|---|\n| b | lost |", "|a" * 500 + "\n" + "|-" * 500 + "\nb" * 1_000])
def test_a_table_that_would_lose_a_cell_or_have_too_many_stays_as_typed(text):
    assert plain_text(read_notes(text).elements) == text


def test_the_limit_on_cells_is_for_the_whole_text():
    half = "|a|b\n|-|-" + "\n|c|d" * (MAX_CELLS // 4 - 1)
    assert [each.kind for each in read_notes("\n\n".join([half] * 3)).elements] == ["table", "table", "paragraph"]


@pytest.mark.parametrize(
    ("notes", "aloud"),
    [
        ("> It is **raining**.\n>\n> Hard.", ["It is raining.\n\nHard."]),
        ("> It rains. %%He did it.%%\nHe did it.\n\n> [[Sal|A man]] waits.", ["It rains.", "A man waits."]),
        ("> [!secret] For me\n> He did it.", []),
        ("%%\n\n> He did it.\n\n%%\n\n> It rains.", ["It rains."]),
    ],
)
def test_what_is_set_out_for_reading_aloud_has_no_asides(notes, aloud):
    assert [each.aloud for each in read_notes(notes).elements if each.aloud] == aloud


def test_a_clues_text_has_none_of_this(table):
    table.do("write_clue", clue="a", markdown="> [[Sal|He]] came\n\n| a |\n|---|", gm_notes="[[Sal]]")
    table.do("reveal_clue", clue="a")
    assert [word for word in ("link", "aloud", "'table'", "Sal") if word in str(table.view(ANA)["clue_pages"])] == []


@pytest.fixture
def two_cases(table):
    table.do("import_case", text=WIDOW, case="old")
    table.do("close_case", case="old")
    table.do("import_case", text="# New\n## El muelle\n### La carta\n> Otra.", case="new")
    return table


def followed(table, name, case="new"):
    return [each["id"] for each in table.ask("follow_link", name=name, case=case)["matches"]]


@pytest.mark.parametrize(
    ("name", "means"),
    [
        ("el  CASQUILLO", ["El casquillo"]),
        ("Moretti", ["Sal Moretti"]),
        ("El hombre del sombrero", ["Sal Moretti"]),
        ("Gente/Sal Moretti#Su coartada", ["Sal Moretti"]),
        ("../Gente/Sal%20Moretti.md", ["Sal Moretti"]),
        ("#el-casquillo", ["El casquillo"]),
        ("La viuda#Despacho de Whitlock", ["Despacho de Whitlock"]),
        ("maton", ["Matón 1", "Matón 2", "Matón 3"]),
        ("Nadie", []),
    ],
)
def test_a_link_reaches_what_is_put_away_in_another_case(two_cases, name, means):
    assert followed(two_cases, name) == [id_of(two_cases, each) for each in means]


def test_a_cases_own_comes_first_and_a_new_title_breaks_no_link(two_cases):
    (own,) = two_cases.state.cases["new"].clues
    assert (followed(two_cases, "La carta"), len(followed(two_cases, "La carta", None))) == ([own], 2)
    two_cases.do("write_clue", clue=own, title="El sobre")
    assert followed(two_cases, "La carta") == followed(two_cases, "El sobre") == [own]


def test_a_markdown_link_keeps_what_it_names_when_the_file_drops_that(table):
    notes = "# Case\nAsk [him](Sal%20Moretti.md)."
    for text in f"{notes}\n## People\n### Sal Moretti\nHP 9", notes:
        table.do("import_case", text=text, case="case")
    assert len(table.state.cases["case"].people) == 1


def test_a_persons_notes_are_formatted_on_request(table):
    table.edit("sam", gm_notes="Owes [[Sal]]")
    table.edit("vera", gm_notes="*a* " * 2_000)
    notes = table.ask("person_notes", characters=["sam", "vera"])["notes"]
    assert notes["sam"][0]["children"][1] == {"kind": "link", "text": "Sal", "name": "Sal"}
    assert notes["vera"] == [{"kind": "typed", "text": "*a* " * 2_000}]


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.book.sample_case])
def test_each_link_in_a_sample_leads_somewhere_and_each_place_has_people_and_a_line_to_read(game, language):
    table = Table(game)
    text = table.ask("sample_case", language=language)["text"]
    table.do("import_case", text=text, case="new")
    names = {link["name"] for link in LINK.finditer(text)}
    assert (len(names) > 5, [name for name in names if not followed(table, name)]) == (True, [])
    assert all(place.people and place.notes.elements[0].aloud for place in table.state.places.values())
    assert "table" in [each.kind for each in table.state.cases["new"].notes.elements]
