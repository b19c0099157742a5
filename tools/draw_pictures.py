"""Draws the manual's pictures from the real pages and the simulated lights. It needs the test extra."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import Browser, sync_playwright

from cribpi.board.motion import CHEER
from cribpi_bridge.simulated_table import drawn_deck
from tests.support.in_process import Threaded
from tests.support.phone import Phone, launch

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FELT, BEZEL = "#1d5238", 12
OPENING = "scores 38 41 / peg Ann 8 / peg Bob 4 / starter 5 / play Ann 4, Bob 6, Ann 5"
REST_OF_THE_PLAY = "play Bob K, Ann 6, Bob 9, Ann J, Bob 2"
# Each card's x, y and angle.
ON_THE_TABLE = {
    "5C": (90, 400, 3),
    "4H": (350, 470, 6),
    "5D": (440, 480, -4),
    "6S": (660, 300, 176),
}


def picture(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGBA")


def handset(phone: Phone) -> Image.Image:
    phone.open("/")
    phone.page.wait_for_timeout(1000 * CHEER)
    screen = picture(phone.page.screenshot())
    body = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 4 * BEZEL))
    ImageDraw.Draw(body).rounded_rectangle((0, 0, body.width - 1, body.height - 1), 28, "#000", "#55645c", 2)
    body.paste(screen, (BEZEL, 2 * BEZEL))
    return body


def lay(table: Image.Image, item: Image.Image, x: int, y: int, angle: float = 0) -> None:
    turned, shadow = item.rotate(angle, Image.Resampling.BICUBIC, expand=True), Image.new("L", table.size)
    shadow.paste(turned.getchannel("A").point(lambda level: level // 2), (x + 3, y + 6))
    table.paste("#000", mask=shadow.filter(ImageFilter.GaussianBlur(6)))
    table.paste(turned, (x, y), turned)


def card(name: str) -> Image.Image:
    face = Image.fromarray(drawn_deck.face(name)[..., [2, 1, 0, 3]])
    return face.resize((160, 160 * face.height // face.width), Image.Resampling.LANCZOS)


def draw(browser: Browser, server: Threaded) -> None:
    phone, laptop = Phone(browser, server), Phone(browser, server, size=(900, 600), joined=False)
    screens = [handset(phone)]
    server.new_game()
    server.play(OPENING)
    screens.append(handset(phone))
    laptop.open("/board")
    laptop.page.wait_for_timeout(1000)
    table = Image.new("RGB", (1320, 760), FELT)
    lay(table, picture(laptop.page.locator("svg:has(#lights)").screenshot()), 30, 36)
    for name, place in ON_THE_TABLE.items():
        lay(table, card(name), *place)
    lay(table, screens[-1], 910, 30, -1)
    table.save(IMAGES / "table.png", optimize=True)

    for lines in (REST_OF_THE_PLAY, "scores 110 104 / show Ann"):
        server.play(lines)
        screens.append(handset(phone))
    strip = Image.new("RGB", (4 * (screens[0].width + 20) + 20, screens[0].height + 40), FELT)
    for place, screen in enumerate(screens):
        lay(strip, screen, 20 + place * (screen.width + 20), 20)
    strip.save(IMAGES / "first-game.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        board = Threaded(Path(folder)).start()
        try:
            draw(launch(playwright), board)
        finally:
            board.stop()
