"""A picture is shrunk to what it looks like: with its clear background, and the right way up."""

import struct
from base64 import b64decode, b64encode

import pytest

DRAW = """([type, colours]) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 40 });
  const context = canvas.getContext("2d");
  colours.forEach((colour, at) => {
    context.fillStyle = colour === "clear" ? "transparent" : colour;
    context.fillRect((at % 2) * 40, at < 2 ? 0 : 20, 40, 20);
  });
  return canvas.toDataURL(type, 1);
}"""
SHRUNK = """async ([data, use]) => {
  const { bytesOf, shrink } = await import("/web/kit/pictures/transfer.mjs");
  const bitmap = await createImageBitmap(await shrink(new Blob([bytesOf(data)]), use));
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  const corners = [[2, 2], [width - 3, 2], [2, height - 3], [width - 3, height - 3]].map(([x, y]) => {
    const [red, green, blue, alpha] = [...context.getImageData(x, y, 1, 1).data].map((part) => part > 127);
    return !alpha ? "clear" : red && blue ? "white" : red ? "red" : green ? "lime" : blue ? "blue" : "black";
  });
  return [width, corners];
}"""
NO_WEBP = """() => {
  const { toBlob } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.toBlob = function (take, type, quality) {
    toBlob.call(this, take, type === "image/webp" ? "image/png" : type, quality);
  };
}"""


@pytest.fixture
async def page(stage):
    await stage.set()
    return (await stage.open()).page


async def drawn(page, kind, *corners):
    return b64decode((await page.evaluate(DRAW, [f"image/{kind}", corners])).partition(",")[2])


async def shrunk(page, data, use="portrait"):
    """Its width, and the colours of its corners as they are read."""
    width, corners = await page.evaluate(SHRUNK, [b64encode(data).decode(), use])
    return width, " ".join(corners)


def turned(webp, orientation, order, prefix):
    """With EXIF data after the image, as a camera's has it."""
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8)
    exif = prefix + start + struct.pack(f"{order}HHHIHHI", 1, 0x0112, 3, 1, orientation, 0, 0)
    assert webp[12:16] == b"VP8X"
    body = webp[8:20] + bytes([webp[20] | 8]) + webp[21:] + b"EXIF" + struct.pack("<I", len(exif)) + exif
    return b"RIFF" + struct.pack("<I", len(body)) + body


@pytest.mark.parametrize("safari", [False, True])
async def test_a_portrait_keeps_its_clear_background(page, safari):
    if safari:
        await page.evaluate(NO_WEBP)
    picture = await drawn(page, "png", "white", "clear", "clear", "red")
    assert await shrunk(page, picture) == (80, "white clear clear red")


async def test_a_handout_is_laid_on_what_its_ink_shows_against(page):
    for ink, paper in ("black", "white"), ("white", "black"):
        picture = await drawn(page, "png", ink, "clear", "clear", ink)
        assert await shrunk(page, picture, "handout") == (80, f"{ink} {paper} {paper} {ink}")


async def test_a_webp_is_turned_as_its_exif_says(page):
    webp = await drawn(page, "webp", "red", "lime", "blue", "black")
    upright = {
        1: (80, "red lime blue black"),
        2: (80, "lime red black blue"),
        3: (80, "black blue lime red"),
        4: (80, "blue black red lime"),
        5: (40, "red blue lime black"),
        6: (40, "blue red black lime"),
        7: (40, "black lime blue red"),
        8: (40, "lime black red blue"),
    }
    for order, prefix in ("<", b""), (">", b"Exif\0\0"):
        assert {way: await shrunk(page, turned(webp, way, order, prefix)) for way in upright} == upright
