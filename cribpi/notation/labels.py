"""The words that a header may use: the format's own, and the set-up page's in each language."""

import re
import unicodedata

LABELLED = re.compile(r"\s*([^\W\d][^:#\"]{0,60}?)\s*:(.*)")

_LABELS = {
    "players": ("gracze",),
    "dealer": ("deals first", "first dealer", "deals", "rozdaje", "rozdający"),
    "date": ("data",),
    "variant": ("odmiana",),
    "target": ("play to", "gramy do"),
    "games": ("games in the match", "gry", "liczba gier w meczu"),
    "flush": ("kolor",),
    "nobs": ("walet w kolorze startera",),
    "stinkhole": ("pechowa dziurka",),
    "missed points": (
        "points missed by a player who counts their own hand",
        "punkty przeoczone przez gracza, który sam liczy rękę",
        "przeoczone punkty",
    ),
    "next dealer": ("who deals the next game", "kto rozdaje w następnej grze"),
    "head start": ("fory",),
    "earlier wins": ("wins on wood", "wygrane na drewnie"),
    "opponent": ("strength", "poziom"),
    "format": (),
    "id": (),
    "finished": (),
    "evenings": (),
    "won at": (),
}
_CHOICES = {
    "on": ("yes", "tak"),
    "off": ("no", "nie"),
    "six-card": ("sześć kart",),
    "five-card": ("pięć kart",),
    "beginner": ("początkujący",),
    "steady": ("solidny",),
    "strong": ("mocny",),
    "loser": ("the loser", "przegrany"),
    "alternate": ("take turns", "na zmianę"),
    "given": ("are given", "są doliczane"),
    "lost": ("are lost", "przepadają"),
    "muggins": ("are open to muggins", "może je wziąć przeciwnik (gapowe)", "gapowe"),
}


def plainly(text: str) -> str:
    """Returns the text without case, accents or punctuation, which people type in many ways."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    kept = (each if each.isalnum() else " " for each in letters if not unicodedata.combining(each))
    return " ".join("".join(kept).split())


LABELS = {plainly(word): own for own, others in _LABELS.items() for word in (own, *others)}
CHOICES = {plainly(word): own for own, others in _CHOICES.items() for word in (own, *others)}
