"""How the dashboard holds up at a large table, for the benchmark.

Each action is timed on the page's own clock, until its result is painted. Several servers take turns at each round, so
that a slow minute falls on all of them.
"""

from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from recamara_protocol.client import Client
from recamara_protocol.commands import AdjustHp, Check
from tests.browser.dashboard.people import Person

ROUNDS = 7
SEARCHES = 3
LIVE_ENTRIES = 130
OLDER_PAGES = 10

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
      if (seq) window.heard?.(until(() => $(`.entries [data-seq="${seq}"]`)).then((end) => end - timeStamp));
    });
  }
};
window.timed = async (selector, value, done) => {
  const [control, start] = [$(selector), performance.now()];
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return (await until(done)) - start;
};
window.older = async () => {
  const start = performance.now();
  $("[data-do=older]").click();
  return (await until(settled)) - start;
};
"""

_CARDS = "settled() && $('.entries .rc-card')"
_NO_CARDS = "settled() && !$('.entries .rc-card')"
_NARROWINGS = [
    ("finding a character by name", ".cast [name=find]", "npc7", "true", ROUNDS),
    ("filtering the log by topic", ".filters [name=topic]", "table", "settled()", ROUNDS),
    ("filtering the log by character", ".filters [name=character]", "npc7", "settled()", ROUNDS),
    ("searching the whole log for text that is not in it", ".filters [name=text]", "xyzzy", _NO_CARDS, SEARCHES),
]


async def measure(browser, *links) -> list[dict[str, float]]:
    """The medians for each link: a GM's, at a Hardboiled table with a long journal and characters pc1 and npc7."""
    subjects = [_Subject(browser, link) for link in links]

    async def in_turn(rounds, action, *arguments):
        for _ in range(rounds):
            for subject in subjects:
                await action(subject, *arguments)

    await in_turn(ROUNDS, _Subject.load)
    await in_turn(1, _Subject.count, "on loading")
    async with AsyncExitStack() as stack:
        for subject in subjects:
            subject.table = await stack.enter_async_context(Client(subject.link))
        check, wound = Check(character="pc1", trait="perception"), AdjustHp(character="pc1", amount=-1)
        await in_turn(LIVE_ENTRIES, _Subject.hear, "drawing a live entry", check)
        await in_turn(3 * ROUNDS, _Subject.hear, "drawing a live entry that changes a character", wound)
    await in_turn(1, _Subject.count, "after the live entries")
    for *narrowing, rounds in _NARROWINGS:
        await in_turn(rounds, _Subject.narrow, *narrowing)
    await in_turn(OLDER_PAGES, _Subject.page_back)
    await in_turn(1, _Subject.count, f"after {OLDER_PAGES} loads of older entries")
    await in_turn(1, _Subject.leave)
    return [{figure: median(values) for figure, values in subject.samples.items()} for subject in subjects]


async def first_loads(browser, *links) -> list[float]:
    subjects = [_Subject(browser, link) for link in links]
    for _ in range(ROUNDS):
        for subject in subjects:
            await subject.load()
            await subject.leave()
    return [median(subject.samples["first load, empty cache (ms)"]) for subject in subjects]


class _Subject:
    """One server's page. Besides each time it notes the CPU time of the page's thread, which other work sways less."""

    def __init__(self, browser, link):
        self.browser, self.link = browser, link
        self.gm = self.table = self._devtools = None
        self.samples = defaultdict(list)

    async def load(self):
        await self.leave()
        self.gm = await Person.arrive(self.browser)
        await self.gm.page.add_init_script(_STOPWATCH)
        self._devtools = await self.gm.page.context.new_cdp_session(self.gm.page)
        await self._devtools.send("Performance.enable")
        await self.gm.page.goto(self.link, wait_until="commit")
        await self._note("first load, empty cache", "loaded", 0)

    async def leave(self):
        if self.gm:
            await self.gm.page.context.close()
            assert self.gm.errors == []
            self.gm = None

    async def count(self, when):
        self.samples[f"elements {when}"].append(await self.gm.elements())

    async def hear(self, figure, command):
        await self.gm.page.evaluate("void (window.drawn = new Promise((resolve) => (window.heard = resolve)))")
        cpu = await self._cpu()
        await self.table.send(command)
        await self._note(figure, "drawn", cpu)

    async def narrow(self, figure, selector, value, done):
        await self._note(figure, f"timed({selector!r}, {value!r}, () => {done})", await self._cpu())
        await self.gm.page.evaluate(f"timed({selector!r}, '', () => {_CARDS})")

    async def page_back(self):
        await self._note("loading older entries", "older()", await self._cpu())

    async def _note(self, figure, script, cpu_before):
        self.samples[f"{figure} (ms)"].append(await self.gm.page.evaluate(script))
        self.samples[f"{figure} (ms of the page's CPU)"].append(await self._cpu() - cpu_before)

    async def _cpu(self):
        metrics = (await self._devtools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")
