"""Twin tables that differ only in a file's asides."""

import json

from tests.gateway.test_cases import by_first_sight
from tests.gateway.test_secrecy import VIEWERS, without_times
from tests.support.cast import seat_cast
from tests.support.live import Live

WITHOUT = """\
# Caso
## Investigators
### Inés
HP 40
> Debe dinero al Patrón.
## People
### Sal
HP 40
Alias: El del sombrero
## La oficina
### La carta
> Firma la viuda.
>
> No vengas.
### El libro
> Pagos **semanales** a D.
"""
WITH = """\
# Caso
## Investigators
### Inés %%{secret}%%
HP 40
> Debe dinero al [[{secret}|Patrón]].
> > [!gm] {secret}
## People
### Sal
HP 40
Alias: El del [sombrero]({secret}.md)
## La oficina <!-- de {secret} -->
### La carta #{secret}
> Firma [[{secret}|la viuda]] %%**{secret}**%%.
>
> > [!secret]- Solo DJ
> > - {secret}
>
> No vengas.[^1] ![]({secret}.png)
>
> [^1]: {secret}
%%
### {secret}
> {secret}
%%
### El libro
> Pagos **semanales** <span hidden>de {secret}
> </span> a D. ^{secret}
"""


async def record(data, text):
    async with Live(data) as live:
        table = await live.table()
        gm = await table.connect()
        await seat_cast(gm, "hardboiled")
        sockets = [await table.connect(**hello) for hello in VIEWERS]
        await gm.do("import_case", text=text)
        (case,) = gm.state["cases"].values()
        ids = {each["name"]: each["id"] for each in gm.state["characters"].values()}
        await gm.do("edit_character", character=ids["Inés"], changes={"owners": ["ana"]})
        await gm.do("edit_character", character=ids["Sal"], changes={"hidden": False})
        for clue in case["clues"]:
            await gm.do("give_clue", character="sam", clue=clue)
            await gm.do("show_clue", clue=clue)
        await gm.do("import_case", text=text)
        ended = await gm.do("end_evening")
        sockets += [await table.connect(**hello, since=0) for hello in VIEWERS]
        for socket in sockets:
            await socket.ask("recap", id="1", seq=ended["seq"])
            for words in "", "viuda", "Kessler", "Doyle", "secret":
                await socket.ask("history", id=f"2 {words}", text=words)
        assert len(sockets[0].state["clue_pages"]) == 1
        return by_first_sight(json.dumps(without_times([socket.frames for socket in sockets]), ensure_ascii=False))


async def test_players_are_sent_the_same_whatever_the_asides_say_and_with_none(tmp_path):
    files = WITHOUT, WITH.format(secret="Kessler"), WITH.format(secret="Doyle")
    first, *others = [await record(tmp_path / str(number), text) for number, text in enumerate(files)]
    assert others == [first, first]
    assert all(words in first for words in ("Firma la viuda.", "al Patrón.", "El del sombrero"))
