"""After the kit's base, the stylesheets may come in any order."""

import re

import pytest

from recamara.gateway.http.joining import join_styles, web_sources
from tests.browser.dashboard.scenes import sample_fight
from tests.browser.dashboard.tour import GM_TOURS

# Elements that have the same tags and classes as one already compared, and so do their parents, are passed over.
DIFFERENCES = """(texts) => {
  const kind = (element) => element && `${element.localName}.${element.getAttribute("class") ?? ""}`;
  const place = (element) => [element.parentElement.parentElement, element.parentElement, element].map(kind).join(" ");
  window.compared ??= new Set();
  const elements = [...document.querySelectorAll("body *")].filter(
    (element) => element.checkVisibility() && !compared.has(place(element)) && compared.add(place(element)),
  );
  const [one, other] = texts.map((text) => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(text);
    document.styleSheets[0].disabled = true;
    return elements.map((element) => [...element.computedStyleMap()].map(([name, value]) => `${name}: ${value}`));
  });
  return elements.flatMap((element, index) => {
    const style = one[index].find((each) => !other[index].includes(each));
    return style ? [`${place(element)} { ${style} }`] : [];
  });
}"""


def in_order_and_reversed():
    sources = web_sources()

    def read(path):
        return sources[path].read_text("utf-8")

    def read_reversed(path):
        imports = re.findall(r"^@import .*", read(path), re.MULTILINE)
        return "\n".join(reversed(imports)) if imports else read(path)

    backwards = join_styles("/web/dashboard/main.css", read_reversed)
    base = read("/web/kit/base.css")
    return [join_styles("/web/dashboard/main.css", read), base + backwards.replace(base, "")]


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_every_view_looks_the_same_with_its_stylesheets_reversed(live, visit, game):
    gm, _, _ = await sample_fight(live, visit, game, reduced_motion="reduce")
    texts = in_order_and_reversed()
    assert texts[0] != texts[1]
    found = [each for tour in GM_TOURS async for _ in tour(gm) for each in await gm.page.evaluate(DIFFERENCES, texts)]
    assert found == []
