"""However a game ends, every view of it can be drawn."""

from contextlib import suppress
from random import Random

import pytest

from cribpi.appliance import Appliance
from cribpi.config.settings import ServerSettings, Settings
from cribpi.rules import actions as do
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from cribpi_web.table_page.screens import render_screen
from cribpi_web.viewer import Role, viewer_of
from tests.support.talk import PLAY, actions, submit

VIEWS = ("across", "keeper", "desk", "seat0", "watch", "board")
CARDS = "crib K K 9 A"


@pytest.fixture
def draw(tmp_path):
    served = ServerSettings(host="127.0.0.1", port=0, data=str(tmp_path / "data"))
    appliance = Appliance(Settings(server=served), simulate=True)
    with appliance.parts, appliance.app.test_request_context():

        def every_view():
            now, templates = appliance.table.now, appliance.app.jinja_env
            viewers = [viewer_of(now, Role.OWNER, view, "en") for view in VIEWS]
            return [render_screen(templates, appliance.site, now, viewer) for viewer in viewers]

        appliance.app.preprocess_request()
        every_view.table = appliance.table
        yield every_view


@pytest.mark.thorough
def test_claims_muggins_and_plain_pegs_near_the_last_hole(draw):
    random, table, winners = Random(1), draw.table, set()
    for _ in range(60):
        table.start(Setup(("Ann", "Bob"), dealer=1, missed="muggins"))
        submit(table, *[do.SetScores((random.randint(105, 117), random.randint(100, 115))), *actions(PLAY)])
        for step in (do.ShowHand(0, claim=2), do.ShowHand(1, claim=2), *actions(CARDS), do.ShowCrib(claim=2)):
            then = random.choice(
                [do.NoMuggins(), do.Muggins(0), do.Muggins(1), do.Peg(random.randrange(2), 9)]
            )
            with suppress(Refusal):
                submit(table, step)
                if isinstance(step, do.Show):
                    submit(table, then)
        if table.now.game.phase == "over":
            winners.add((type(table.now.stored.history.last.action), table.now.game.deal.number))
            assert all(" wins" in html for html in draw())
    assert winners >= {(kind, deal) for kind in (do.Muggins, do.Peg) for deal in (1, 2)}
