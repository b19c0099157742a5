"""The deal editor. The page holds the draft, each of its buttons is an edit, and every edit is drawn here afresh."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import draft as drafts
from cribpi.rules import play, show
from cribpi.rules.cards import Card
from cribpi.rules.draft_scoring import Rescored, rescore
from cribpi.rules.history import History
from cribpi.rules.suits import Extras
from cribpi.words.language import _, ngettext
from cribpi.words.names import describe, players_of, side_name, standing
from cribpi.words.news import outcome_text
from cribpi.words.problems import explain
from cribpi_web.table_page import number_pads, pads
from cribpi_web.table_page.edits import Edit, EditorState, begin, edited
from cribpi_web.table_page.keys import Key, Open, back_key, number_key, number_stages, pad_html, rank_stages
from cribpi_web.table_page.view import View


class EditorItem(NamedTuple):
    position: int
    card: Card | None
    text: str  # under a card, or in place of one
    name: str
    side: int | None
    points: int
    state: str  # "misfit", "lost" or nothing


class DealerChoice(NamedTuple):
    label: str
    outcome: str
    edit: Edit
    chosen: bool


def effect(history: History, rescored: Rescored) -> str:
    """Returns what a change would do to its game's scores, or what stands in its way."""
    after, players = rescored.game_end, players_of(history.match.setup)
    if misfit := rescored.misfit:
        what, why = describe(misfit.action, players), explain(misfit.reason, players)
        return _("“%(what)s” does not fit. %(why)s", what=what, why=why)
    steps = (step for step in reversed(history.played) if step.after.number == after.number)
    before = next((step.after for step in steps), history.opening).game
    return outcome_text(before, after.game)


class Editor:
    def __init__(self, view: View, editing: EditorState, notice: str = "") -> None:
        self._view, self._history, self.players = view, view.history, view.players
        self.editing, self.draft, self.notice = editing, editing.draft, notice
        for seat in (self.draft.dealer, *(getattr(action, "seat", 0) for action in self.draft.actions)):
            view.setup.check_seat(seat)
        positions = range(len(self.draft.actions) + (1 if editing.adding else 0))
        self.selected = editing.selected if editing.selected in positions else None
        self.rescored = rescore(self._history, self.draft)
        # The game as it stands before each action.
        self._games = [step.after.game for step in drafts.tried(self._history, self.draft)]

    @property
    def title(self) -> str:
        deal = (
            _("Deal %(number)s", number=self.draft.deal) if self.knows_the_dealer else _("Pegged as points")
        )
        return (
            _("Game %(number)s", number=self.draft.game) + f" · {deal}"
            if self._view.setup.games > 1
            else deal
        )

    @property
    def knows_the_dealer(self) -> bool:
        return not self._games[self.end].may_span_deals

    def neighbour(self, step: int) -> str | None:
        """Returns the address of the deal before or after this one, while nothing is changed."""
        deals = drafts.deals_of(self._history)
        index = deals.index((self.draft.game, self.draft.deal)) + step
        if self.rescored.command or index not in range(len(deals)):
            return None
        return "deal?game={}&deal={}".format(*deals[index])

    @property
    def end(self) -> int:
        """Returns where something is added last: before whatever ends the deal."""
        actions = self.draft.actions
        return next(
            (at for at, each in enumerate(actions) if isinstance(each, drafts.ENDS_A_DEAL)), len(actions)
        )

    @property
    def can_commit(self) -> bool:
        misfit = self.rescored.misfit
        return bool(self.rescored.command) and (misfit is None or misfit.position is None)

    @property
    def is_changed(self) -> bool:
        return self.draft != self.editing.basis

    @property
    def outcome(self) -> str:
        if self.rescored.misfit or self.rescored.command:
            return effect(self._history, self.rescored)
        return self._prompt()

    @property
    def done_label(self) -> str:
        lost = self.rescored.lost
        if lost and self.can_commit:
            return ngettext(
                "Done, taking back %(num)s later entry", "Done, taking back %(num)s later entries", lost
            )
        return _("Done")

    def readings(self) -> list[DealerChoice]:
        """Returns the ways to change the dealer.

        With another dealer, either only the crib was wrong, or the cards went to the wrong players too.
        """
        dealer, found = self.draft.dealer, []
        if self.selected is not None or dealer == self.editing.basis.dealer:
            return []
        labels = (_("Each keeps their cards"), _("The cards change hands"))
        if not self._games[self.end].deal.starter:
            labels = (_("Only the crib moves"), _("The hands change too"))
        for cards_move, label in zip((False, True), labels, strict=True):
            edit = Edit(dealer=dealer, cards_move=cards_move)
            rescored = rescore(self._history, edited(self._history, self.editing, edit).draft)
            game = rescored.game_end.game
            chosen = cards_move == bool(self.draft.moved)
            found.append(
                (rescored.command, DealerChoice(label, standing(game.setup, game.scores), edit, chosen))
            )
        (one, kept), (other, moved) = found
        return [] if one == other else [kept, moved]

    def rows(self) -> list[list[EditorItem]]:
        """Returns two rows of items: the starter with the play, and the show."""
        shown = next(
            (at for at, game in enumerate(self._games[:-1]) if game.phase == "show"), len(self._games)
        )
        items = [self._item(position, action) for position, action in enumerate(self.draft.actions)]
        return [row for row in (items[:shown], items[shown:]) if row] or [[]]

    def pad(self) -> Markup:
        if self.selected is None:
            return Markup("")
        at = self.selected
        return self._adding_pad(at) if self.editing.adding else self._changing_pad(at, self.draft.actions[at])

    def choices(self) -> list[tuple[str, Struct]]:
        if self.selected is None:
            return list(self._cures() if self.rescored.misfit else self._for_the_deal())
        if self.editing.adding:
            return [*self._additions(self.selected), *self._cures()]
        return list(self._changes(self.selected, self.draft.actions[self.selected]))

    def _prompt(self) -> str:
        if self.selected is None:
            return _("Tap what is wrong, or + for something missed.")
        if not self.editing.adding:
            return ""
        is_starter = self._games[self.selected].phase == "starter" and self._view.now.scoring != "numbers"
        return _("Tap the starter.") if is_starter else _("Tap what was missed.")

    def _item(self, position: int, action: do.GameAction) -> EditorItem:
        step, misfit, setup = self.rescored.steps.get(position), self.rescored.misfit, self._view.setup
        state = "misfit" if misfit and misfit.position == position else ""
        if not step and not misfit:
            state = "lost"
        seat, name = getattr(action, "seat", None), describe(action, self.players)
        side = None if seat is None else setup.side_of(seat)
        points = sum(move.points for move in step.moves) if step and isinstance(action, do.Show) else 0
        if isinstance(action, do.Starter | do.CribCard):
            under = _("starter") if isinstance(action, do.Starter) else _("Crib")
            return EditorItem(position, action.card, under, name, side, 0, state)
        if isinstance(action, do.Play | do.HandCard):
            return EditorItem(position, action.card, self.players[action.seat], name, side, 0, state)
        return EditorItem(position, None, name, name, side, points, state)

    def _changing_pad(self, at: int, action: do.GameAction) -> Markup:
        also = (
            Key(_("Remove"), Edit(at, 1), "quiet"),
            Key(_("Add before"), Edit(selected=at, adding=True), "quiet"),
        )

        def becomes(**changes: object) -> Edit:
            return Edit(at, 1, (replace(action, **changes),))

        if isinstance(action, do.CardAction):
            suits, rank = self._view.now.scoring == "suits" or bool(action.card.suit), action.card.rank
            stages = rank_stages(
                lambda card: becomes(card=card),
                suits,
                lambda card: "over" if card.rank == rank else "live",
                also,
            )
        elif isinstance(action, do.Peg):
            stages = number_stages(
                number_pads.HAND_NUMBERS[1:], lambda n: number_key(n, becomes(points=n)), also
            )
        elif isinstance(action, do.Show) and (action.points, action.claim) != (None, None):
            field = "claim" if action.points is None else "points"
            stages = number_pads.hand_number_stages(lambda n: number_key(n, becomes(**{field: n})), also)
        else:
            return pad_html("edit", {"": also}, "choices")
        return pad_html("edit", stages)

    def _adding_pad(self, at: int) -> Markup:
        game, setup, numbers = self._games[at], self._view.setup, number_pads.HAND_NUMBERS[1:]

        def adding(action: do.GameAction) -> Edit:
            return Edit(at, 0, (action,), selected=at + 1, adding=True)

        def points(number: int) -> Key:
            return number_key(number)._replace(pick=str(number), stage="who")

        if self._view.now.scoring == "numbers" or (game.phase == "show" and not game.deal.starter):
            stages = number_stages(numbers, points, ())
        else:
            due = play.waiting(game)[0] if game.phase == "play" else game.deal.last_player
            go = Key(_("Go"), adding(do.Pass(due, by_turn=True)), "quiet", once=True)
            stages = rank_stages(
                lambda card: adding(drafts.missed_card(game, card)),
                self._view.now.scoring == "suits",
                also=(go, Key(_("Points"), style="quiet", stage="points")),
                for_the_crib=game.phase == "show" and show.due(game).crib,
            )
            stages |= number_stages(numbers, points, [back_key()], "points")
        who = [
            Key(
                side_name(setup, side),
                style="live words",
                by_pick={str(n): Edit(at, 0, (do.Peg(side, n),)) for n in numbers},
            )
            for side in range(setup.sides)
        ]
        return pad_html("edit", stages | {"who": (*who, back_key())})

    def _cures(self) -> Iterator[tuple[str, Struct]]:
        """Yields the cures for a card that is now from the wrong player."""
        misfit = self.rescored.misfit
        if misfit and misfit.position is not None and misfit.reason.code in ("out_of_turn", "wrong_lead"):
            at, card = misfit.position, misfit.action
            assert isinstance(card, do.Play)
            yield _("Give each card to whoever was due"), Edit(at, rule="by_turn")
            yield _("It was played out of turn"), Edit(at, 1, (replace(card, out_of_turn=True),))

    def _for_the_deal(self) -> Iterator[tuple[str, Struct]]:
        end, game = self.end, self._games[-1]
        if end < len(self.draft.actions) or game.phase == "over":
            return
        if [type(each) for each in self.draft.actions] == [do.Starter]:
            yield from self._changes(0, self.draft.actions[0])
        if game.phase == "play":
            yield _("Skip to the show"), Edit(end, 0, (do.EndPlay(),))
        yield _("Next deal"), Edit(end, 0, (do.NextDeal(),))
        if self.draft.actions and not game.may_have_passed_the_deal:
            label = _("Misdeal") if game.knows_the_dealer else _("Misdeal in the first deal")
            misdeal = (
                (do.VoidDeal(),) if self._view.has_no_cards else drafts.misdeal(self._history, self.draft)
            )
            yield label, Edit(end, 0, misdeal)
        if not self.rescored.command:
            yield _("Set the scores"), Open("scores")

    def _additions(self, at: int) -> Iterator[tuple[str, Struct]]:
        game = self._games[at]
        if game.phase == "show" and not (hand := show.due(game)).lacking:
            yield _("Count the hand"), Edit(at, 0, (pads.show_action(hand),))
        elif game.deal.starter and game.phase in ("play", "show"):
            for seat in range(game.setup.seats):
                if len(game.deal.hands[seat]) == game.setup.rules.hand_size - 1 and game.holds_cards(seat):
                    short = do.ShortHand(seat)
                    yield describe(short, self.players), Edit(at, 0, (short,), selected=at + 1, adding=True)

    def _changes(self, at: int, action: do.GameAction) -> Iterator[tuple[str, Struct]]:
        game, misfit = self._games[at], self.rescored.misfit
        if isinstance(action, do.Starter):
            yield _("That was the lead: add the starter"), Edit(selected=at, adding=True)
        if isinstance(action, do.Play | do.Peg | do.Pass | do.HandCard):
            for seat, name in enumerate(self.players):
                if seat != action.seat:
                    yield (
                        _("It was %(name)s’s", name=name),
                        Edit(*drafts.given_to(self.draft, at, seat)),
                    )
        if isinstance(action, do.Play) and play.would_renege(game, action.seat, action.card):
            yield _("It is dead"), Edit(at, rule="dead")
        if isinstance(action, do.Show) and action.points is None and game.phase == "show":
            yield from self._other_extras(at, action)
        if misfit and misfit.position == at:
            yield from self._cures()
            yield _("Remove it and all after it"), Edit(at, len(self.draft.actions) - at)

    def _other_extras(self, at: int, action: do.Show) -> Iterator[tuple[str, Struct]]:
        game = self._games[at]
        given = Extras(action.flush or 0, bool(action.nobs))
        others = [] if show.due(game).lacking else show.choices(game)[1:]
        for extras in (Extras(), *others):
            if extras != given:
                label = pads.extras_name(extras) if extras.points else _("No flush, no nobs")
                yield (
                    label,
                    Edit(at, 1, (replace(action, flush=extras.flush or None, nobs=extras.nobs or None),)),
                )


def carry_on(view: View, editing: EditorState, edit: Edit | None) -> Editor:
    """Starts again from the table if another phone has changed this deal."""
    history, draft = view.history, editing.draft
    fresh = begin(history, draft.game, draft.deal)
    caught_up = drafts.caught_up(history, draft, editing.basis, fresh.basis)
    if not caught_up:
        return Editor(view, fresh, _("Another phone has changed this deal. This is how it stands now."))
    editing = replace(editing, draft=caught_up, basis=fresh.basis)
    editor = Editor(view, editing)  # which checks what the page sent
    return Editor(view, edited(history, editing, edit)) if edit else editor
