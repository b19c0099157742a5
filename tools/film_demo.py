"""Films `cribpi demo` on a laptop's screen and a phone's, for the README. It needs the test extra."""

import io
import re
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.support.phone import NO_VIDEO, launch  # noqa: E402

SKIPPED_SECONDS, SECONDS, SPEED = 8, 48, 2
FELT, PHONE, MARGIN, BANNER = "#10211b", (360, 640), 20, 30


def side_by_side(board: bytes, phone: bytes) -> Image.Image:
    left, right = Image.open(io.BytesIO(board)), Image.open(io.BytesIO(phone))
    frame = Image.new("RGB", (left.width + right.width + 4 * MARGIN, right.height + 2 * MARGIN), FELT)
    frame.paste(left, (MARGIN, (frame.height - left.height) // 2))
    x = left.width + 3 * MARGIN
    ImageDraw.Draw(frame).rounded_rectangle(
        (x - 10, 10, x + right.width + 10, frame.height - 10), 22, "#000", "#55645c", 2
    )
    frame.paste(right, (x, MARGIN))
    return frame


def film(address: str) -> list[Image.Image]:
    with sync_playwright() as playwright:
        browser, frames = launch(playwright), []
        laptop = browser.new_page(viewport={"width": 1180, "height": 680}, color_scheme="dark")
        phone = browser.new_page(
            viewport={"width": PHONE[0], "height": PHONE[1]}, color_scheme="dark", has_touch=True
        )
        for page in (laptop, phone):
            page.add_init_script(NO_VIDEO)
            page.goto(address)
        time.sleep(SKIPPED_SECONDS)
        box, end = laptop.locator("#beside").bounding_box(), time.monotonic() + SECONDS
        box |= {"y": box["y"] + BANNER, "height": box["height"] - 2 * BANNER}
        while (began := time.monotonic()) < end:
            frames.append(side_by_side(laptop.screenshot(clip=box), phone.screenshot()))
            time.sleep(max(began + 0.4 - time.monotonic(), 0))
        return frames


def main() -> None:
    command = [sys.executable, "-m", "cribpi", "demo", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            first, *rest = film(re.search(r"http://\S+", demo.stdout.readline())[0])
        finally:
            demo.terminate()
    each = round(1000 * SECONDS / SPEED / len(rest))
    first.save(
        ROOT / "docs" / "images" / "demo.webp",
        save_all=True,
        append_images=rest,
        duration=each,
        quality=80,  # with less, the drifting light leaves blocks on the table
        minimize_size=True,
    )


if __name__ == "__main__":
    main()
