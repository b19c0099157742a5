"""`python -m training train` makes the reader's models, and `python -m training measure` judges them."""

import argparse
import sys
from pathlib import Path

from cribpi_bridge.vision.recognition.reader import MODELS, Reader


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except FileNotFoundError as missing:
        sys.exit(str(missing))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    commands = parser.add_subparsers(required=True)

    train = commands.add_parser("train", help="draw scenes, train both networks, and export them")
    train.set_defaults(run=_train)
    train.add_argument("--out", type=Path, default=MODELS, help="the folder to write (the shipped models')")
    train.add_argument("--seed", type=int, default=1)
    train.add_argument("--scenes", type=_count, default=45_000, help="each takes 110 kB of memory")
    train.add_argument("--finder-steps", type=_count, default=13_000)
    train.add_argument("--classifier-steps", type=_count, default=6_000)
    train.add_argument("--no-fonts", action="store_true", help="draw ranks in our own shapes alone")

    measure = commands.add_parser("measure", help="read a folder of photos that has a labels.tsv")
    measure.set_defaults(run=_measure)
    measure.add_argument("photos", type=Path)
    measure.add_argument(
        "--models", type=Path, default=MODELS, help="the folder to read (the shipped models')"
    )
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


# Each command imports what it needs, so that measuring neither needs PyTorch nor counts its memory.
def _train(options: argparse.Namespace) -> None:
    from training.fonts import installed_fonts
    from training.train import train

    fonts = [] if options.no_fonts else installed_fonts()
    train(options.out, options.seed, fonts, options.scenes, options.finder_steps, options.classifier_steps)


def _measure(options: argparse.Namespace) -> None:
    from training.measure import read_photos, report

    print(*report(list(read_photos(options.photos, Reader(options.models)))), sep="\n")


if __name__ == "__main__":
    main()
