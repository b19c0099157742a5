"""The open fonts that ranks are drawn in, where Debian puts them."""

import re
from pathlib import Path

FOLDER = Path("/usr/share/fonts")
PACKAGES = {
    "fonts-b612": ["B612-*.otf"],
    "fonts-bebas-neue": ["BebasNeue-[BR][oe][lg]*.otf"],
    "fonts-cmu": ["cmun[rbs]x.ttf", "cmuntb.ttf", "cmunssdc.ttf", "cmunobx.ttf", "cmunorm.ttf"],
    "fonts-crosextra-caladea": ["Caladea-*.ttf"],
    "fonts-crosextra-carlito": ["Carlito-*.ttf"],
    "fonts-dejavu-core": ["DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"],
    "fonts-league-spartan": ["LeagueSpartan-Medium.otf", "LeagueSpartan-Bold.otf"],
    "fonts-liberation2": ["LiberationS*.ttf"],
    "fonts-oldstandard": ["OldStandard-*.ttf"],
    "fonts-open-sans": ["OpenSans-Regular.ttf", "OpenSans-Semibold.ttf", "OpenSans-CondBold.ttf"],
    "fonts-paratype": ["PT[FZ][57]5F.ttf", "PTN[57]7F.ttf"],
    "fonts-play": ["Play-*.ttf"],
    "fonts-quicksand": ["Quicksand-Medium.ttf", "Quicksand-Bold.ttf"],
    "fonts-roboto-slab": ["RobotoSlab-[BR]*.otf"],
    "fonts-sil-charis": ["CharisSIL-*.ttf"],
    "fonts-urw-base35": ["C059-*.otf", "P052-*.otf", "Nimbus*.otf", "URW*.otf"],
}
SLANTED = re.compile("Italic|Oblique|BdIta")


def installed_fonts() -> list[Path]:
    """Raises unless every package is there, since other fonts would make other models."""
    found = {package: _upright(patterns) for package, patterns in PACKAGES.items()}
    if missing := [package for package, fonts in found.items() if not fonts]:
        raise FileNotFoundError(f"Fonts are missing: sudo apt install {' '.join(missing)}")
    return [font for fonts in found.values() for font in fonts]


def _upright(patterns: list[str]) -> list[Path]:
    by_name = {font.name: font for pattern in patterns for font in FOLDER.rglob(pattern)}
    return [by_name[name] for name in sorted(by_name) if not SLANTED.search(name)]
