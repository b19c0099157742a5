"""Brings each .po file up to date with the messages in the source. Give a language code to start a new one."""

import sys
from pathlib import Path

from babel.messages import extract, pofile
from babel.messages.catalog import Catalog

ROOT = Path(__file__).parent.parent
TRANSLATIONS = ROOT / "web" / "cribpi_web" / "translations"


def source_messages() -> Catalog:
    found = Catalog()
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    for package in ("cribpi", "web", "firmware_bridge"):
        for _, _, message, _, _ in extract.extract_from_dir(
            ROOT / package, methods, {"**.html": {"silent": "false"}}
        ):
            found.add(message)
    return found


def read(code: str) -> Catalog:
    path = TRANSLATIONS / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="cribpi", version="", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(catalog: Catalog) -> None:
    with (TRANSLATIONS / f"{catalog.locale}.po").open("wb") as file:
        pofile.write_po(file, catalog, width=110, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    for code in {path.stem for path in TRANSLATIONS.glob("*.po")} | set(sys.argv[1:]):
        catalog = read(code)
        catalog.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write(catalog)
