"""Markdown from users comes to our own elements, and all else in it stays text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recamara.rules.casebook.prose import as_markdown, plain_text, read_prose
from recamara_protocol.cases import Element
from recamara_protocol.errors import Refusal

PICTURE = "pic-" + "c" * 24


def shape(elements):
    return [each.text if each.kind == "text" else (each.kind, *shape(each.children)) for each in elements]


def read(markdown):
    return read_prose(markdown, "markdown")


def test_each_kind_of_formatting_has_its_element():
    prose = read(f"# Wanted\n**a** *b* ~~c~~ `d`\ne\n\n> f\n\n- g\n\n3. h\n\n---\n```\ni\n```\n![A map]({PICTURE})")
    assert shape(prose.elements) == [
        ("heading", "Wanted"),
        ("paragraph", ("strong", "a"), " ", ("emphasis", "b"), " ", ("struck", "c"), " ", ("code",), ("break",), "e"),
        ("quote", ("paragraph", "f")),
        ("bullets", ("item", ("paragraph", "g"))),
        ("numbers", ("item", ("paragraph", "h"))),
        ("rule",),
        ("typed",),
        ("paragraph", ("picture",)),
    ]
    assert plain_text(prose.elements) == "Wanted\n\na b c d\ne\n\nf\n\n• g\n\n3. h\n\ni\n\nA map"
    assert prose.pictures == [PICTURE]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        "![a](https://example.org/a_b_c.png)",
        "![a](//example.org/a.png)",
        "![a](data:image/png;base64,AAAA)",
        "[a](javascript:alert(1))",
        "<https://example.org>",
        "@UUID[Actor._a_]{Sal}",
        "[[/r 2*3*4]]",
        "| a | b |",
    ],
)
def test_what_is_not_ours_stays_text(text):
    assert read(text).elements == [Element("paragraph", children=[Element("text", text)])]


@pytest.mark.parametrize("picture", ["![](sal-did-it.png)", "![[sal-did-it.png|300]]"])
def test_the_name_of_a_missing_picture_is_not_drawn(picture):
    assert "sal" not in repr(read(f"Look: {picture}").elements)


@pytest.mark.parametrize("text", [">" * 40 + " deep", "- " * 20 + "deep", "*a " * 20 + "b* " * 20, "*a* " * 2_000])
def test_too_much_formatting_is_refused_and_never_cut_short(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert (refused.value.field, refused.value.cause) == ("markdown", "too_large")


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.text("ab1.)*_`~#>+-![]()&;\\@= ", min_size=1).map(str.strip).filter(bool), max_size=4))
def test_plain_text_survives_being_made_markdown(lines):
    text = "\n".join(lines)
    prose = read(as_markdown(text))
    assert (plain_text(prose.elements), prose.is_formatted) == (text, False)
