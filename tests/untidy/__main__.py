"""Judges a scorer at the untidy table, or shows what happens there. Seeds from 5000 are kept for the benchmark."""

import argparse
from itertools import count
from pathlib import Path
from pkgutil import resolve_name

import cv2
import numpy as np

from tests.untidy.film import FRAMES_A_SECOND
from tests.untidy.judge import judge
from tests.untidy.kinds import KINDS
from tests.untidy.script import HELD_OUT, NO_MISHAP
from tests.untidy.sitting import Sitting
from tests.untidy.stage import HEIGHT, WIDTH
from tests.untidy.tally import report


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.untidy", description=__doc__)
    option = parser.add_argument
    option(
        "--scorer",
        metavar="MODULE:NAME",
        help="such as tests.untidy.scorer:Scorer; without it, deals are listed",
    )
    option("--seed", type=int, default=0)
    option("--deals", type=int, help="go on to later seeds until so many are judged")
    option("--kind", choices=[NO_MISHAP, *KINDS, HELD_OUT], help="the only mishap")
    option("--held-out", action="store_true", help="include the kinds that are kept out of tuning")
    option("--failures", action="store_true", help="list the deals that failed")
    option("--deal", type=int, help="the deal of the seed to tell, or to write with --png or --mp4")
    option("--png", type=Path, metavar="FOLDER")
    option("--mp4", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.scorer:
        return run_judge(options)
    sitting = Sitting(options.seed, options.kind, options.held_out)
    if options.deal is None and not options.png and not options.mp4:
        for deal in sitting.deals:
            print(deal.number, deal.kind, f"{deal.began:.1f} to {deal.ended:.1f} s", deal.outcome.scores)
        return None
    if not 1 <= (options.deal or 0) <= len(sitting.deals):
        parser.error(f"give a --deal from 1 to {len(sitting.deals)}")
    return tell(sitting.film, sitting.deals[options.deal - 1], options)


def run_judge(options):
    make_scorer, verdicts = resolve_name(options.scorer), []
    for seed in count(options.seed):
        left = options.deals - len(verdicts) if options.deals else None
        verdicts += judge(Sitting(seed, options.kind, options.held_out), make_scorer(seed), left)
        if len(verdicts) >= (options.deals or 0):
            break
    print(report(verdicts))
    for each in verdicts:
        if options.failures and each.failed:
            print(
                f"seed {each.seed} deal {each.deal} {each.kind}: {'right' if each.ended_right else 'corrected'}, "
                f"{each.taps} taps, {each.questions} questions, {each.revisions} revisions"
                + ", closed wrong unasked"
                * each.wrong_unasked
            )


def tell(film, deal, options):
    for at, event in sorted([*deal.truth, *((tap.at, tap) for tap in deal.taps)], key=lambda each: each[0]):
        print(f"{at:7.1f} s, frame {int(at * FRAMES_A_SECOND)}: {event}")
    numbers = range(int(deal.began * FRAMES_A_SECOND), int(deal.ended * FRAMES_A_SECOND))
    if options.png:
        options.png.mkdir(parents=True, exist_ok=True)
        for number in numbers:
            cv2.imwrite(str(options.png / f"{number:05}.png"), _picture(film, number))
    if options.mp4:
        video = cv2.VideoWriter(
            str(options.mp4), cv2.VideoWriter.fourcc(*"mp4v"), FRAMES_A_SECOND, (WIDTH, HEIGHT)
        )
        for number in numbers:
            video.write(_picture(film, number))
        video.release()


def _picture(film, number):
    frame = film.frame(number)
    return frame.whole() if frame else np.zeros((HEIGHT, WIDTH, 3), np.uint8)


if __name__ == "__main__":
    main()
