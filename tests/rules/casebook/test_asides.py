"""What an editor would not show to a reader, or sets apart from the text, is the GM's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recamara.rules.casebook.asides import MAX_ROUNDS, part, with_asides

PICTURE = "pic-" + "c" * 24

SHOWN = {
    "Firma [[Doyle|la viuda]]. %%es de Doyle%% <!-- de Doyle -->": "Firma la viuda.",
    "a %%Doyle%% b": "a b",
    "a %%Doyle%%, b": "a, b",
    "a **%%Doyle%%** (%%Doyle%%) b": "a b",
    "a %%Doyle%%%%Doyle%% b": "a b",
    "a %%% Doyle %%% b": "a b",
    "a\n%%\nDoyle\n\n# Doyle\n%%\nb": "a\nb",
    "a %%Doyle\n\nDoyle": "a",
    "a %%left open, b %%Doyle%% c": "a",
    "a `%%Doyle%%` b": "a b",
    "- a\n- %%Doyle%%\n- b": "- a\n- b",
    "a\n\n> %%Doyle%%\n>\n> %%Doyle%%\n\nb": "a\n\nb",
    "a <!-- x -> Doyle\n\nDoyle --> b": "a b",
    "a <!-- <!-- x --> Doyle --> b": "a b",
    "a <!— Doyle —> b": "a b",
    "a <!-- Doyle": "a",
    "a <% Doyle %> {{Doyle}} <?php Doyle ?> <![CDATA[Doyle]]> b": "a b",
    "[[Salas#Doyle]], [[Doyle/Salas]], [[Salas^doyle]], [[Doyle\\|él]]": "Salas, Salas, Salas, él",
    "a [[#Doyle]] [[Doyle.png]] ![[Doyle]] ![[doyle.png|300]] [[/gmr 1d6 # Doyle]] b": "a b",
    "a [[Doyle|él\nb": "a\nb",
    '[él](doyle.md "Doyle :) Doyle") y [ella](<Doyle (2).md>) y [tú](a_(b)_Doyle)': "él y ella y tú",
    "[a [b] %%Doyle%% [[Doyle|c]]](Doyle)": "a [b] c",
    "[él](Doyle\nb": "él\nb",
    '[él][doyle]\n\n[doyle]: https://example.org/Doyle\n  "Doyle"\nb': "él\n\nb",
    "a\n[//]: # (Doyle did it)\n[x]: <> (Doyle did it)\n[y]:\n  Doyle\nb": "a\nb",
    "a[^doyle] b\n\n[^doyle]: Doyle\nDoyle\n\n    Doyle\n\nc": "a b\n\nc",
    "a^[Doyle [sic]\nDoyle] b ^[Doyle": "a b",
    "a ^doyle-1\nb #doyle #pnj/Doyle c": "a\nb c",
    "a [culpable:: Doyle] (es:: [[Doyle]]) b\n**El culpable**:: Doyle\nc. Es::Doyle": "a b\nc.",
    "a {>>Doyle<<} {--Doyle--} {~~Doyle~>b~~} {++c++} {==d==}{>>Doyle<<}": "a b c d",
    "a <details><summary>Doyle</summary>\n\n<details>x</details>Doyle</details> b": "a b",
    'a <section class="secret" id="x"><p>Doyle</p></section> b': "a b",
    'a <SPAN\n style="display:none"><span>x</span>Doyle</span> <p hidden>Doyle': "a",
    'a <b title="> Doyle">b</b><br>c <img src="doyle.png"> <a href=doyle>d</a>': "a b\nc d",
    "a <gm>Doyle</gm> <Doyle> <script>Doyle</script> b": "a b",
    "@UUID[Actor.Doyle]{él} y @Actor[Doyle] ella": "él y ella",
    "a ||Doyle|| >!Doyle!< [spoiler=x]Doyle[/spoiler] [Doyle]{.secret} b ||Doyle\nDoyle\n\nc": "a b\n\nc",
    f'![Un mapa]({PICTURE} "Doyle") ![doyle.png]({PICTURE})': f"![Un mapa]({PICTURE}) ![]({PICTURE})",
    f"![a [[Doyle|b]]]({PICTURE}) ![a #x|300]({PICTURE})": f"![]({PICTURE}) ![a]({PICTURE})",
    "a ![Doyle](doyle.png) ![](https://example.org/doyle.png) ![Doyle][x] b": "a b",
    "a\n> [!secret]- Doyle\n> Doyle\n>\n> Doyle\nDoyle runs on\n> Doyle\n\nb": "a\n\nb",
    "> [!QUOTE]+ Carta\n> a\n> > [!Nota del DJ] Doyle\n> Doyle\n>\n> b": "> Carta\n> a\n>\n> b",
    "> [!warning]\n> > [!quote]\n> > Doyle\n> [!read]\n> Doyle": "",
    "> [!leer|Doyle]\n> a\n\n> [!quotes] Doyle": "> a",
    "- a\n- > [!gm] Doyle\n  > Doyle\n\nb": "- a\n\nb",
    "> [!¿quién?] Doyle\n\n> [!secret Doyle\n> Doyle\n\na": "a",
    "a\n[!secret] Doyle\n\nDoyle": "a",
    "a\n```ad-secret\nDoyle\n\nDoyle\n```\n::: gm\n::: x\n:::\nDoyle\n:::\nb": "a\nb",
    'a\n!!! note "Doyle"\n\n    Doyle\n\nb': "a\n\nb",
    "---\ntags: [Doyle]\n---\na": "a",
    "a %<!-- -->%Doyle%<!-- -->% b": "a b",
}

PROSE = [
    "a < b, b > c, 3<4 y x<y",
    "El 50% o el 60 %, [sic] y [ilegible] (quizá)",
    "Habitación #3, piso #12-B, en C# y &#233;",
    "2^3 y x^n, a || b, ¡¡¡ya!!! [!] [...] [?]",
    "[Voz de hombre]: No vengas esta noche.",
    '[Ella]: "No pienso ir."',
    "El #2º de la lista",
    "# Se busca\n\n\n\n**a** *b* ~~c~~ `d`  \n> e\n\n- [ ] f\n\n---\n```\ng\n```",
    "Hora: 23:00 :: muelle 9\n::: URGENTE :::\n~~~ FIN ~~~\n!!! socorro",
    "| a | b |\n|---|---|\n| 1 | |",
    "https://example.org/a#b <https://example.org> sal@example.org",
    "[[/r 2*3*4]] [[1d6]]",
    r"\%\%a\%\% \[\[b|c]] \<!-- d --> \#e",
    f"![Un mapa]({PICTURE})",
]


@pytest.mark.parametrize(("text", "shown"), SHOWN.items())
def test_an_aside_is_withheld_whole_and_kept(text, shown):
    parted = part(text)
    assert parted.shown == shown
    assert "".join(aside.text for aside in parted.asides).lower().count("doyle") >= text.lower().count("doyle")
    assert part(shown) == (shown, [])


@pytest.mark.parametrize("text", PROSE)
def test_ordinary_prose_is_left_as_it_is(text):
    assert part(text) == (text, [])


def test_marks_that_hide_nothing_go_without_a_note():
    assert part("> [!Handout]\n> <b>De</b> [[Salas]]") == ("> De Salas", [])


def test_each_aside_is_known_by_the_line_that_it_began_on():
    asides = part("a #one\r\n%%two\r\n%% [b](three)\r\n\r\n> [!five]\r\n> x").asides
    assert [aside[:2] for aside in asides] == [(1, "#one"), (2, "%%two\n%%"), (3, "[b](three)"), (5, "[!five]\n> x")]


def test_a_text_that_keeps_baring_asides_is_withheld_whole():
    text = "a " + "[" + "x [" * MAX_ROUNDS + "b" + "](Doyle)" * (MAX_ROUNDS + 1)
    assert part(text) == ("", [(1, text, "")])


def test_the_notes_take_each_aside_once():
    asides = part("#a %%b\nc%% #a").asides
    assert with_asides(with_asides("#ab", asides), asides) == "#ab\n\n#a\n\n%%b\nc%%"


MARKS = ["%%", "<!--", "-->", "[[", "]]", "||", "> ", "[!x]", "[!read]", "<b>", "<p hidden>", "```", "::", "\n\n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*MARKS, *"[]()|!^#\\ \n-:*>", "word"]), max_size=25).map("".join))
def test_no_word_is_lost_and_what_is_shown_has_no_asides(text):
    shown, asides = part(text)
    assert "".join([shown, *(aside.text for aside in asides)]).count("word") >= text.count("word")
    assert part(shown).asides == []
