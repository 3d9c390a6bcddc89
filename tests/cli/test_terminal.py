import pytest

from recamara.cli.common.terminal import language, plain


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, "C", "es"),
        ({"LANG": "es_ES", "LC_ALL": "en_GB"}, "C", "en"),
        ({"LANG": "en_GB", "RECAMARA_LANG": " ES "}, "C", "es"),
        ({"LANG": ""}, "Spanish_Spain.1252", "es"),
        ({}, "es-AR", "es"),
        ({}, "Estonian_Estonia.1257", "en"),
        ({}, "C", "en"),
    ],
)
def test_the_language_is_the_users(monkeypatch, variables, system, expected):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", variables)
        patch.setattr("locale.setlocale", lambda _: system)
        assert language() == expected


def test_a_terminal_is_given_nothing_to_obey():
    assert plain("Añ🔫 [b]\x1b[2J\x9b\r\n\u202e") == r"Añ🔫 [b]\x1b[2J\x9b\r\n\u202e"
