"""The kinds of mishap, by name."""

from tests.untidy import camera_mishaps as camera
from tests.untidy import card_mishaps as cards
from tests.untidy import fidgets, waits

KINDS = {
    "covered": cards.Covered,
    "taken_back": cards.TakenBack,
    "cut_same_dealer": cards.CutForDeal,
    "cut_other_dealer": cards.CutLost,
    "dropped": cards.Dropped,
    "habit_tap": cards.HabitTap,
    "outage": camera.Outage,
    "mirrored": camera.Mirrored,
    "torn": camera.Torn,
    "out_of_focus": camera.OutOfFocus,
    "starter_picked_up": cards.StarterPickedUp,
    "rematch": cards.Rematch,
    "shared_pile": cards.SharedPile,
    "bumped": camera.Bumped,
    "lamplight": camera.Lamplight,
    "lost_focus": camera.LostFocus,
    "fast_play": cards.FastPlay,
    "together": cards.Together,
    "half_out": cards.HalfOut,
    "nudged": cards.Nudged,
    "onlooker": camera.Onlooker,
    "pushed_in_counting": fidgets.CountedByPushing,
    "next_card_peeked": fidgets.NextCardPeeked,
    "phone_put_down": fidgets.PhonePutDown,
    "misdeal": fidgets.Misdeal,
    "dealer_shows_early": fidgets.DealerShowsEarly,
    "room_for_tea": fidgets.RoomForTea,
    "late_rematch": waits.LateRematch,
    "own_counts": waits.OwnCounts,
    "dimmed_bulb": camera.DimmedBulb,
}
