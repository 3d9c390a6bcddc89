"""The stand-in is as indiscreet as Foundry, and no more forgiving."""

import pytest
from playwright.async_api import Error

from tests.browser.foundry.cast import ANA, BETO, GM


async def test_it_copies_everything_to_everyone_but_a_message_with_recipients(dock):
    gm, ana, beto = await dock.seat(ANA, BETO)
    for player in (ana, beto):
        await player.page.evaluate("heard = []; game.socket.on('module.other', (...message) => heard.push(message))")
    await gm.page.evaluate(f"""async () => {{
      await ChatMessage.create({{ content: "a whisper", whisper: [game.user.id] }});
      await game.settings.set("recamara", "mirrorAll", true);
      game.socket.emit("module.other", "for Ana", {{ recipients: ["{ANA}"] }});
      game.socket.emit("module.other", "for all");
    }}""")
    for player in (ana, beto):
        await player.until("heard.at(-1)?.[0] === 'for all'")
    assert await ana.page.evaluate("heard") == [["for Ana", GM], ["for all", GM]]
    assert await beto.page.evaluate("heard") == [["for all", GM]]
    assert (await beto.everything()).has(content="a whisper")
    assert await beto.page.evaluate("game.settings.get('recamara', 'mirrorAll')")


async def test_it_throws_on_what_it_does_not_know(dock):
    ana = await dock.enter(ANA)
    unknown = [
        "game.cards",
        "game.user.hotbar",
        "game.actors.getName",
        "foundry.utils.mergeObject",
        "Hooks.on('renderChatMessage', () => {})",
        "game.settings.get('core', 'rollMode')",
        "game.socket.emit('module.other', 1, { recipient: [] })",
        "new ChatMessage({ type: 5, user: 'x' })",
    ]
    for expression in unknown:
        with pytest.raises(Error, match=r"knows no|not a registered"):
            await ana.page.evaluate(expression)
    assert len(await ana.page.evaluate("standin.faults.splice(0)")) == len(unknown)
