"""`recamara` with no arguments."""

import re
import shlex
import socket
import sys
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from recamara.cli import app
from recamara.cli.common.remembered import load_choices, save_choices
from recamara.cli.foundry.installing import WORK_FOLDER, system_folder
from tests.cli.foundries import make_foundry, set_version, tree
from tests.support.processes import ServerProcess, recamara
from tests.support.sockets import until
from tests.support.web import get


@pytest.fixture
def desk(tmp_path):
    """A GM's computer: `start` types some answers, and `opened` lists what the browser was given."""

    class Started(ServerProcess):
        async def start(self):
            before = len(Desk.opened.read_text())
            await super().start()
            # On Windows, a program whose parent is killed while starting it stays suspended for good.
            await until(lambda: len(Desk.opened.read_text()) > before)

    class Desk:
        opened = tmp_path / "opened.txt"
        script = tmp_path / "browser.py"
        script.write_text(f"import sys; open({str(opened)!r}, 'a').write(sys.argv[1] + ' ')")
        browser = shlex.join([sys.executable, str(script), "%s"])

        def start(self, typed, **env):
            return Started(tmp_path, typed=typed, BROWSER=self.browser, **env)

        async def arrives_at(self, server):
            """Where the last address that the browser was given leads it now, if anywhere."""
            address = self.opened.read_text().split()[-1]
            location = (await get(address, urlsplit(address).path)).headers["Location"]
            return location and server.url + location

    Desk.opened.touch()
    return Desk()


@pytest.fixture
def foundry(tmp_path, monkeypatch):
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(tmp_path / "FoundryVTT"))
    return make_foundry(tmp_path / "FoundryVTT")


async def test_a_new_gm_is_asked_in_spanish_and_gets_the_dashboard(desk):
    async with desk.start("7\n SOMBRA \n \nEl Halcón\n", RECAMARA_LANG="es") as server:
        table = server.printed_table()
        assert "¿A qué vais a jugar?" in server.out
        assert "Escribe un número del 1 al 2." in server.out
        assert table.token not in desk.opened.read_text()
        assert [await desk.arrives_at(server) for _ in range(2)] == [table.link, None]
        welcome = (await table.connect()).welcome
        assert (welcome["role"], welcome["table"], welcome["state"]["game"]) == ("gm", "El Halcón", "sombra")


async def test_each_start_has_a_working_link_and_foundrys_is_never_broken(desk):
    tokens = []
    for typed in ("\n\n", "\n", "my table\n", "1\n"):
        async with desk.start(typed) as server:
            table = server.printed_table()
            tokens.append(table.token)
            gm = await table.connect()
            if len(tokens) == 2:
                await gm.send({"type": "bridge_stand", "world": "noir"})
                await gm.take("bridge_term")
            links = (await gm.ask("list_links"))["links"]
            answers = [(await (await table.open()).hello(token))["type"] for token in tokens]
    assert answers == ["error", "welcome", "error", "welcome"]
    assert [link["label"] for link in links] == ["Foundry", "Until the next start"]


async def test_a_second_double_click_opens_the_running_server(desk):
    async with desk.start("\n\n") as server:
        code, out, _ = await recamara(
            typed="2\n2\nMy Table\nOther\n", RECAMARA_DATA=str(server.data), BROWSER=desk.browser
        )
        assert (code, "already a table" in out, "already running" in out) == (0, True, True)
        (token,) = re.findall(rf"{server.url}/t/other/#token=(\w+)", await desk.arrives_at(server))
        assert token not in desk.opened.read_text()
        table = server.printed_table()
        table.id = "other"
        assert (await table.connect(token)).state["game"] == "sombra"


async def host(server):
    """What the dashboard is told about the computer."""
    return await (await server.printed_table().connect()).ask("host")


async def test_a_foundry_on_this_computer_is_offered_the_system_and_kept_up_to_date(desk, foundry):
    system = system_folder(foundry)
    async with desk.start("\n\nquizá\n Sí \n", RECAMARA_LANG="es") as server:
        assert server.out.count("¿Instalar ahí el sistema Recámara") == 2
        assert ("crea un mundo con el sistema" in server.out, "system.json" in server.out) == (True, False)
        assert (await host(server))["foundry"] == "installed"
    installed = tree(system)
    set_version(system, "0.1.0")
    async with desk.start("\n") as server:
        assert ("has been updated" in server.out, "Install" in server.out) == (True, False)
    assert tree(system) == installed


async def test_a_no_is_remembered_and_the_menu_installs_later(desk, foundry):
    for typed, asked in ("\n\nno\n", True), ("\ny\n", False):
        async with desk.start(typed) as server:
            assert ("Install the Recámara system" in server.out) is asked
            assert f"{server.url}/system/system.json" in server.out
            assert (await host(server))["foundry"] == "not_installed"
    async with desk.start("foundry\n\n1\n") as server:
        assert (await host(server))["foundry"] == "installed"


async def test_a_script_that_gives_no_answer_installs_nothing(desk, foundry):
    before = tree(foundry)
    async with desk.start("\n\n") as server:
        assert (tree(foundry), load_choices(server.data).foundry_declined) == (before, False)


async def test_a_foundry_that_is_not_found_can_be_named_in_the_menu(desk, tmp_path):
    elsewhere = make_foundry(tmp_path / "Portátil")
    async with desk.start("\n\n") as server:
        assert (await host(server))["foundry"] == "not_found"
    async with desk.start(f'3\n{tmp_path}\n3\n"{elsewhere.parent}"\n1\n') as server:
        assert f"Foundry's data is not in {tmp_path}" in server.out
        assert (await host(server))["foundry"] == "installed"


async def test_the_command_installs_and_can_be_told_to_leave_foundry_alone(desk, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, ["foundry", *arguments, "--data", str(tmp_path / "data")]).exit_code

    elsewhere = make_foundry(tmp_path / "elsewhere")
    assert (run(), run(str(tmp_path)), run(str(elsewhere)), run(), run("--leave-alone")) == (1, 1, 0, 0, 0)
    set_version(system_folder(elsewhere), "0.1.0")
    before = tree(elsewhere)
    async with desk.start("\n\n"):
        assert tree(elsewhere) == before


async def test_the_table_opens_although_the_system_cannot_be_written(desk, foundry):
    (foundry / "systems" / WORK_FOLDER).write_text("in the way")
    async with desk.start("\n\n\n") as server:
        assert "Could not write" in server.out
        assert (await host(server))["foundry"] == "not_installed"


async def test_only_a_start_offers_the_switch_for_phones_and_it_is_off(desk, tmp_path):
    async with desk.start("\n\n") as server:
        table = server.printed_table()
        assert (await host(server))["phones"].get("address") is None
    async with ServerProcess(tmp_path, "serve") as table.server:
        answer = await (await table.connect()).ask("host")
        assert (answer.get("phones"), answer.get("foundry")) == (None, None)


@pytest.fixture
def taken_port(tmp_path):
    """Another program listens on the port that a start would use."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        save_choices(tmp_path / "data", port=port)
        yield port


async def test_a_taken_port_is_swapped_for_another_which_is_remembered(desk, taken_port):
    ports = []
    for typed, asked in ("\n\n\n", True), ("\n", False):
        server = desk.start(typed)
        server.port = ""
        async with server:
            assert (f"Another program is using port {taken_port}" in server.out) is asked
            gm = await server.printed_table().connect()
            await gm.send({"type": "bridge_stand", "world": "noir"})
            await gm.take("bridge_term")
            ports.append(server.port)
    assert taken_port != ports[0] == ports[1]
    assert "only if it asks for one" in server.out
    async with desk.start("\n") as server:
        assert "The address has changed" in server.out


async def test_a_start_says_when_foundry_s_link_has_been_revoked(desk, taken_port):
    for typed in "\n\n\n", "\n":
        server = desk.start(typed)
        server.port = ""
        async with server:
            gm = await server.printed_table().connect()
            await gm.send({"type": "bridge_stand", "world": "noir"})
            await gm.take("bridge_term")
            (link,) = (await gm.ask("list_links"))["links"]
            await gm.send({"type": "revoke_link", "id": "revoke", "link": link["id"]})
            await gm.closed()
    assert "Foundry's link no longer works" in server.out


@pytest.mark.parametrize("named", [True, False])
async def test_a_port_that_was_named_or_is_not_given_up_stays(tmp_path, taken_port, named):
    port = ["--port", taken_port] if named else []
    code, out, err = await recamara("start", "--data", tmp_path / "data", *port, typed="\n\nn\n")
    assert (code, "from now on" in out, f"Port {taken_port} is already in use" in err) == (1, not named, True)
    assert load_choices(tmp_path / "data").port == taken_port
