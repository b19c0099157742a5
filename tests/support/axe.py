"""axe's findings on the screen that a phone is showing."""

from pathlib import Path

import axe_playwright_python

AXE = (Path(axe_playwright_python.__file__).parent / "axe.min.js").read_text(encoding="utf-8")


def violations(phone, only=None):
    if not phone.page.evaluate("'axe' in window"):
        phone.page.evaluate(AXE)
    options = {"resultTypes": ["violations"]} | ({"runOnly": [only]} if only else {})
    found = phone.page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return {each["id"]: each["nodes"][0]["html"][:120] for each in found}
