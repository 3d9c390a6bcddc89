"""Trouble on the socket from which the bridge writes what everyone may read."""

TAP = """window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", this.hold);
  }
  send(text) {
    const { type, as_role, as_user } = JSON.parse(text);
    if (as_role === "observer") window.observer = this;
    else if (type === "hello" && !as_user) window.own = this;
    if (this !== window.observer || type !== "history" || !window.doomed) return super.send(text);
    doomed.close();
    doomed = null;
  }
  hold(event) {
    if (this !== window.observer || !window.late) return;
    event.stopImmediatePropagation();
    late.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
  }
};"""


async def tap(gm):
    """Gives the page its sockets to the server as `observer` and `own`, and two switches.

    While `late` is a list, what comes for the observer waits in it. A socket that is put in `doomed` closes in place of
    the observer's next question about the log.
    """
    await gm.page.add_init_script(TAP)
    await gm.reload()
    await gm.has_status("connected")
    await gm.until("window.observer")
