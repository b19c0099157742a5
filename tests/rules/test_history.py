from random import Random

import msgspec
import pytest

from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.cards import card
from cribpi.rules.history import apply
from cribpi.rules.refusals import Refusal
from cribpi.rules.steps import MOST_ENTRIES
from cribpi.words.news import news
from tests.support.referee import Referee
from tests.support.talk import DEAL, PLAY, actions, from_json, history


def amend(entry, lines, **more):
    return do.Amend(entry, actions=tuple(actions(lines)), **more)


def test_undo_and_redo_restore_every_state_exactly_across_deals_and_the_win():
    states = [history(dealer=0, games=3)]
    for action in [*map(from_json, Referee(1).taps), do.NextGame()]:
        states.append(apply(states[-1], action))
    now = states[-1]
    for earlier in reversed(states[:-1]):
        now = apply(now, do.Undo())
        assert now.match == earlier.match
    with pytest.raises(Refusal, match="nothing_to_undo"):
        apply(now, do.Undo())
    for later in states[1:]:
        now = apply(now, do.Redo())
        assert now.match == later.match


def test_a_new_action_ends_redo():
    with pytest.raises(Refusal, match="nothing_to_redo"):
        apply(apply(apply(history("peg Ann 1"), do.Undo()), do.Peg(1, 2)), do.Redo())


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_an_amended_game_equals_the_same_game_entered_cleanly(seats):
    random, outcomes = Random(seats), []
    entered = list(map(from_json, Referee(seats, seats).taps))[:70]
    setup = history(seats=seats, dealer=0).match.setup
    whole = histories.replay(setup, entered)
    for _ in range(150):
        at = random.choice([at for at, action in enumerate(entered) if isinstance(action, do.CardAction)])
        other = msgspec.structs.replace(entered[at], card=card(random.randint(1, 13)))
        new = random.choice([(other,), (other,), (), (do.Peg(0, 2), entered[at])])
        try:
            clean = histories.replay(setup, [*entered[:at], *new, *entered[at + 1 :]])
        except Refusal:
            with pytest.raises(Refusal):
                apply(whole, do.Amend(at + 1, actions=new))
            outcomes.append(False)
        else:
            amended = apply(whole, do.Amend(at + 1, actions=new))
            assert amended.match == clean.match
            assert apply(amended, do.Undo()).match == whole.match
            outcomes.append(True)
    assert set(outcomes) == {True, False}


@pytest.mark.parametrize(
    ("lines", "command", "said"),
    [
        (DEAL, amend(10, "show Ann nobs"), "“Ann’s hand” is now “Ann’s hand (with nobs)”. Ann 7 → 8"),
        ("peg Ann 2 / peg Ann 2", amend(2, ""), "Removed “Ann pegs 2”. Ann 4 → 2"),
        ("peg Ann 2", amend(1, "peg Bob 1 / peg Ann 2"), "Added “Bob pegs 1”. Bob 0 → 1"),
        (
            "starter 5 / play Ann 7",
            amend(2, "play Ann 6"),
            "“Ann plays 7” is now “Ann plays 6”. The scores stay.",
        ),
        (PLAY, do.Rewind(3), "Back to before “Bob plays 8”. Ann 1 → 0, Bob 3 → 0"),
        (PLAY, do.Undo(), "Undone: Ann plays Q."),
    ],
)
def test_a_correction_says_what_changed(lines, command, said):
    assert news(apply(history(lines), command)).shown == said


def test_after_a_correction_the_voice_gives_only_the_result():
    assert news(apply(history(DEAL), amend(10, "show Ann nobs"))).spoken == "Ann 8, Bob 19."


def test_an_entry_keeps_its_number_and_an_inserted_one_gets_its_own():
    amended = apply(history("peg Ann 1 / peg Ann 2"), amend(2, "peg Bob 5 / peg Ann 2"))
    assert [(step.entry, step.action.points) for step in apply(amended, do.Peg(0, 9)).played] == [
        (1, 1),
        (3, 5),
        (2, 2),
        (4, 9),
    ]


@pytest.mark.parametrize(
    ("lines", "command", "code", "entry"),
    [
        (PLAY, amend(2, "play Ann A"), "no_longer_fits", 6),
        ("peg Ann 100 / peg Bob 3 / peg Bob 4", amend(1, "peg Ann 121"), "ended_sooner", 2),
    ],
)
def test_a_later_entry_that_would_not_fit_is_named_and_going_back_is_one_entry(lines, command, code, entry):
    before = history(lines)
    with pytest.raises(Refusal, match=code) as caught:
        apply(before, command)
    assert caught.value.facts["entry"] == entry
    agreed = apply(before, msgspec.structs.replace(command, rewind=entry))
    assert len(agreed.played) == entry - 1
    assert apply(agreed, do.Undo()).match == before.match


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (do.Rewind(9), "no_such_entry"),
        (amend(2, "", rewind=1), "no_such_entry"),
        (do.Amend(1), "amend_with_what"),
    ],
)
def test_impossible_corrections(command, code):
    with pytest.raises(Refusal, match=code):
        apply(history("peg Ann 1 / peg Ann 2"), command)


def test_a_game_has_a_limit_of_entries_and_undo_still_works_at_it():
    full = history("next deal / " * MOST_ENTRIES)
    with pytest.raises(Refusal, match="too_many_entries"):
        apply(full, do.NextDeal())
    assert len(apply(full, do.Undo()).played) == MOST_ENTRIES - 1


@pytest.mark.parametrize(
    ("lines", "entry", "right", "clean"),
    [
        ("starter 2 / play Ann K, Bob Q, Ann 5, Bob 9, Ann 2, Bob 8 / renege stands", 6, "play Ann 7", 7),
        ("starter 2 / end play / hand Ann 5 K Q 9 / show Ann claim 4 / no muggins", 3, "hand Ann 6", 7),
    ],
)
def test_an_answer_goes_when_an_amendment_removes_its_question(lines, entry, right, clean):
    assert len(apply(history(lines, missed="muggins"), amend(entry, right)).played) == clean
