import pytest

from recamara_protocol.client.link import parse_link


@pytest.mark.parametrize(
    ("link", "socket_url"),
    [
        ("http://127.0.0.1:8765/t/noir/#token=a-B_c", "ws://127.0.0.1:8765/t/noir/ws"),
        (' "http://127.0.0.1:8765/t/noir#token=a-\r\n  B_c"\n', "ws://127.0.0.1:8765/t/noir/ws"),
        ("<HTTPS://example.org/games/t/noir/?lang=es#token=a-B_c>", "wss://example.org/games/t/noir/ws"),
        ("ws://[::1]:9/t/noir/ws#token=a-B_c", "ws://[::1]:9/t/noir/ws"),
    ],
)
def test_a_link_as_it_is_pasted(link, socket_url):
    assert parse_link(link) == (socket_url, "a-B_c")


@pytest.mark.parametrize(
    "link",
    ["", "SECRET", "http://host/t/noir/", "http://host/#token=SECRET", "ftp://host/t/noir/#token=SECRET"],
)
def test_anything_else_is_refused_without_being_repeated(link):
    with pytest.raises(ValueError, match="a link looks like") as refused:
        parse_link(link)
    assert "SECRET" not in str(refused.value)
