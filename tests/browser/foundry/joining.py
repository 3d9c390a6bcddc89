"""The stand-in's join page, with the fields that others' end-to-end tests fill in: a list on v13, and a box on v14."""

from html import escape
from urllib.parse import urlencode

from websockets.datastructures import Headers
from websockets.http11 import Response


def join_page(world, asked):
    """Answers `/join`, and its form. With no world launched, Foundry sends everyone to its setup."""
    if not world:
        return Response(302, "Found", Headers(Location="setup"))
    created = (write["data"] for write in world.writes if (write["action"], write["type"]) == ("create", "User"))
    users = [user for data in created for user in data]
    for user in users:
        named = asked.get("userid") == user["_id"] or asked.get("username") == user["name"]
        if named and asked.get("password", "") == user.get("password", ""):
            query = urlencode({"world": world.id, "user": user["_id"], "language": "en", "theme": "dark"})
            return Response(302, "Found", Headers(Location=f"game?{query}"))
    options = "".join(
        f"<option value={user['_id']} {'disabled' * (user['_id'] in world.pages.values())}>{escape(user['name'])}"
        for user in users
    )
    who = "<input name=username>" if world.generation >= 14 else f"<select name=userid><option>{options}</select>"
    form = f"<link rel=icon href=data:,><form>{who}<input name=password><button name=join>Join</button></form>"
    return Response(200, "OK", Headers({"Content-Type": "text/html; charset=utf-8"}), form.encode())
