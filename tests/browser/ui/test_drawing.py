"""Drawing changes no state. Every browser test draws with its drafts frozen, and fails on a script error."""

import pytest

REDRAW_TWICE = """() => {
  const look = () => [stage.side.innerHTML, ...[...stage.side.querySelectorAll("[name]")].map((box) => box.value)];
  const drawn = () => {
    stage.panel.refresh();
    stage.side.querySelector(".rc-editor [name=name]")?.dispatchEvent(new Event("input"));
    return look();
  };
  return [look(), drawn(), drawn()];
}"""
CHANGE_WHILE_DRAWING = """async () => {
  const { FormState } = await import("/web/kit/forms/form-state.mjs");
  const { mountForm } = await import("/web/kit/forms/form.mjs");
  const change = () => new FormState(() => {}).set("name", "Sam");
  const mounts = [
    () => stage.ui.mountPanel(stage.side, stage.client, { extras: change }),
    () => mountForm(stage.side, stage.client, { body: change }),
  ];
  return mounts.map((mount) => {
    try {
      mount();
    } catch (error) {
      return error.message;
    }
  });
}"""


@pytest.mark.parametrize("game", ["hardboiled", "sombra"])
async def test_drawing_again_changes_nothing_on_any_tab_or_in_the_editor(stage, game):
    await stage.set(game)
    await stage.gm.do("start_encounter", characters=["sam", "wilmer"])
    gm = await stage.open()
    await gm.map(targets=["wilmer"], measure={"distance": 12}, visibility="gm")
    await gm.field("amount").fill("2d6")
    for place in ("[data-tab=sheet]", "[data-tab=combat]", "[data-tab=actions]", "[data-tab=clues]", "[data-do=edit]"):
        await gm.panel.locator(place).click()
        before, once, twice = await gm.page.evaluate(REDRAW_TWICE)
        assert before == once == twice, place


async def test_the_panel_and_a_form_draw_with_the_drafts_frozen(stage):
    await stage.set()
    gm = await stage.open()
    assert await gm.page.evaluate(CHANGE_WHILE_DRAWING) == ["A draft cannot change while it is drawn."] * 2
