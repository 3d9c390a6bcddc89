"""How the dashboard holds up at a large table, for the benchmark. A time ends once the result is painted."""

from statistics import median

from recamara_protocol.client import Client
from recamara_protocol.commands import Check
from tests.browser.dashboard.people import Person

ROUNDS = 5
LIVE_ENTRIES = 300
OLDER_PAGES = 20

# The page's own clock does the timing, so that none of it is Playwright's.
_STOPWATCH = """
const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
window.$ = (selector) => document.querySelector(selector);
window.until = async (condition) => {
  do await frame(); while (!condition());
  return performance.now();
};
window.settled = () => $(".older") && !$(".older [aria-disabled=true]");
window.loaded = until(() => $(".character") && $(".entries .rc-card"));
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data, timeStamp }) => {
      const seq = data.match(/^{"type":"entry","seq":(\\d+)/)?.[1];
      if (seq) window.drawn = until(() => $(`.entries [data-seq="${seq}"]`)).then((end) => end - timeStamp);
    });
  }
};
window.timed = async (selector, value, done) => {
  const [control, start] = [$(selector), performance.now()];
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return (await until(done)) - start;
};
"""


async def measure(browser, link) -> dict[str, float]:
    """`link` is the GM's, at a Hardboiled table with a long journal and characters pc1 and npc7."""
    loads = []
    for _ in range(ROUNDS):
        gm = await Person.arrive(browser)
        await gm.page.add_init_script(_STOPWATCH)
        await gm.follow(link)
        loads.append(await gm.page.evaluate("loaded"))
        if len(loads) < ROUNDS:
            await gm.page.context.close()

    figures = {"first load, empty cache (ms)": median(loads), "elements on loading": await gm.elements()}
    figures |= await _live(gm, link)
    figures |= await _narrowing(gm)
    figures |= await _history(gm)
    await gm.page.context.close()
    assert gm.errors == []
    return figures


async def _live(gm, link):
    times = []
    async with Client(link) as table:
        for _ in range(LIVE_ENTRIES):
            seq = await table.send(Check(character="pc1", trait="perception"))
            await gm.feed.locator(f"[data-seq='{seq}']").wait_for()
            times.append(await gm.page.evaluate("drawn"))
    return {
        "drawing a live entry (ms)": median(times),
        f"elements after {LIVE_ENTRIES} live entries": await gm.elements(),
    }


async def _narrowing(gm):
    async def timed(selector, value, done, rounds=ROUNDS):
        """The median time to set a control to `value`. It is cleared again after each round."""
        times = []
        for _ in range(rounds):
            times.append(await gm.page.evaluate(f"timed({selector!r}, {value!r}, () => {done})"))
            await gm.page.evaluate(f"timed({selector!r}, '', () => settled() && $('.entries .rc-card'))")
        return median(times)

    no_match = "settled() && !$('.entries .rc-card')"
    return {
        "finding a character by name (ms)": await timed(".cast [name=find]", "npc7", "true"),
        "filtering the log by topic (ms)": await timed(".filters [name=topic]", "table", "settled()"),
        "filtering the log by character (ms)": await timed(".filters [name=character]", "npc7", "settled()"),
        "searching the whole log for text that is not in it (ms)": await timed(
            ".filters [name=text]", "xyzzy", no_match, rounds=1
        ),
    }


async def _history(gm):
    older = """async () => {
      const start = performance.now();
      $("[data-do=older]").click();
      return (await until(settled)) - start;
    }"""
    times = [await gm.page.evaluate(older) for _ in range(OLDER_PAGES)]
    return {
        "loading older entries (ms)": median(times),
        f"elements after {OLDER_PAGES} loads of older entries": await gm.elements(),
    }
