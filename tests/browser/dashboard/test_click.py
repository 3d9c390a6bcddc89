"""The moment when an empty gun clicks: whose screen it takes, its switch, and that nothing foretells it."""

import pytest
from playwright.async_api import expect

from tests.browser.dashboard.people import PHONE
from tests.browser.dashboard.scenes import link_for

GUN = {"character": "sam", "weapon": "gun"}
# The moment is soon gone, so each is noted as it comes.
WATCH = """() => {
  window.seen = { moments: [], knocks: 0 };
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...when) {
    seen.knocks += 1;
    start.apply(this, when);
  };
  new MutationObserver((changes) => {
    for (const moment of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!moment.matches?.(".rc-click")) continue;
      seen.moments.push({
        whole: moment.offsetHeight === innerHeight,
        moves: moment.getAnimations({ subtree: true }).length > 0,
        says: [...moment.querySelectorAll("[data-text]")].map(({ dataset }) => dataset.text),
        blocks: moment.contains(document.elementFromPoint(innerWidth / 2, 80)),
      });
    }
  }).observe(document.body, { childList: true });
}"""
MOMENT = {"whole": True, "moves": True, "says": ["Click!", "Sam · Revolver"], "blocks": False}


async def watching(person):
    await person.page.evaluate(WATCH)
    await person.page.keyboard.press("x")
    return person


async def seen_by(person, clicks=1):
    await expect(person.feed.locator("[data-event=clicked]")).to_have_count(clicks)
    return await person.page.evaluate("seen")


async def click(socket):
    await socket.do("resupply", **GUN)
    await socket.do("set_counter", **GUN, marks=1, dry=True)
    assert [event["type"] for event in (await socket.do("shoot", **GUN))["events"]] == ["clicked"]


async def test_the_click_takes_the_shooters_screen_and_a_corner_of_the_others(visit, socket, gm):
    ana = await watching(await visit(await link_for(socket, "player", "ana"), viewport=PHONE))
    await watching(gm)
    await click(socket)
    assert await seen_by(ana) == {"moments": [MOMENT], "knocks": 5}
    assert await seen_by(gm) == {"moments": [MOMENT | {"whole": False}], "knocks": 5}
    await expect(ana.page.locator(".rc-click")).to_have_count(0)


async def test_it_keeps_still_for_reduced_motion_and_its_switch_is_remembered(visit, socket):
    ana = await watching(await visit(await link_for(socket, "player", "ana"), reduced_motion="reduce"))
    await click(socket)
    assert await seen_by(ana) == {"moments": [MOMENT | {"moves": False}], "knocks": 5}

    switch = ana.page.get_by_label("Sound and animation when a gun clicks")
    await switch.click()
    await ana.page.reload()
    await expect(switch).to_have_attribute("aria-pressed", "false")
    await watching(ana)
    await click(socket)
    assert await seen_by(ana, clicks=2) == {"moments": [], "knocks": 0}


@pytest.mark.parametrize("dry", [True, False])
async def test_a_page_does_nothing_before_the_click_and_fetches_nothing_for_it(visit, socket, dry):
    ana = await watching(await visit(await link_for(socket, "player", "ana")))
    await expect(ana.panel).to_contain_text("Sam")
    fetched = []
    ana.page.on("request", lambda request: fetched.append(request.url))
    await socket.do("set_counter", **GUN, marks=int(dry), dry=dry)
    await socket.do("check", character="thug", trait="luck")
    await expect(ana.feed.locator("[data-event=rolled]")).to_have_count(1)
    assert await ana.page.evaluate("seen") == {"moments": [], "knocks": 0}

    await socket.do("shoot", **GUN, roll=[10])
    await expect(ana.feed.locator("[data-event=clicked], [data-event=shot]")).to_have_count(1)
    assert len((await ana.page.evaluate("seen"))["moments"]) == dry
    assert fetched == []


async def test_the_sound_peaks_as_the_hammer_falls_and_does_not_clip(gm):
    peak, at = await gm.page.evaluate(
        """async () => {
          const { playClick } = await import("/web/screens/click/click.mjs");
          const audio = new OfflineAudioContext(1, 44100, 44100);
          playClick(audio, 1);
          const samples = (await audio.startRendering()).getChannelData(0).map(Math.abs);
          const peak = samples.reduce((most, each) => Math.max(most, each));
          return [peak, samples.indexOf(peak) / 44100];
        }"""
    )
    assert 0.2 < peak < 1
    assert 0.36 <= at < 0.4
