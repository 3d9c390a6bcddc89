"""A person who is quicker than the server."""

from contextlib import asynccontextmanager

HOLD = """() => {
  const [{ send }, held] = [WebSocket.prototype, []];
  WebSocket.prototype.send = function (frame) { held.push([this, frame]); };
  window.letGo = () => {
    WebSocket.prototype.send = send;
    for (const [socket, frame] of held) socket.send(frame);
  };
}"""


@asynccontextmanager
async def unanswered(page):
    """What the page sends inside the block reaches the server when it ends."""
    await page.evaluate(HOLD)
    yield
    await page.evaluate("letGo()")


async def choose_in_turn(select, *values):
    """Each must stay in the list once the page is drawn, since a browser takes no choice of what a list shows."""
    for value in values:
        await select.select_option(value)
        await select.page.evaluate("new Promise(requestAnimationFrame)")
        assert await select.input_value() == value
