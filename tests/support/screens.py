"""A tour of every screen, for the checks that must hold on all of them."""

import re

from playwright.sync_api import expect

from tests.support import solo
from tests.support.learner import play_the_first_game
from tests.support.referee import Referee
from tests.support.talk import DEAL, PLAY

FAT_PLAY = "starter 6 / play Ann 4, Bob J, Ann 4, Bob K, Ann 5, Bob 8, Ann 5, Bob 9"
FAT_CRIB = "show Ann / show Bob / crib 7 7 8 8"
RENEGE = "starter 5 / play Ann K, Bob Q, Ann 5, Bob go, Ann 2, Bob 3"


def tour(phone, names=("Ann", "Bob", "Cy", "Dee")):
    """Yields each screen's name while it is showing. Nothing here depends on the language."""
    server, page = phone.server, phone.page

    def table(name, lines="", seats=2, prefer=None, **setup):
        server.new_game(seats, players=names[:seats], **setup)
        server.ok("/api/preferences", {"scoring": "ranks", "own_count": [], **(prefer or {})})
        server.play(lines)
        # A half-made choice on the last screen would be listed as not entered.
        page.evaluate("localStorage.removeItem('not-entered')")
        phone.open("/")
        return name

    def dialog(*paths):
        for path in paths:
            within = "#dialog[open]" if page.locator("#dialog[open]").count() else "#screen"
            opener = f"""{within} :is([data-open^="{path}"], [data-action*='"path":"{path}'])"""
            with page.expect_response(re.compile("/dialogs/")):
                page.locator(opener).filter(visible=True).first.tap()
            page.wait_for_function("() => document.activeElement.id === 'dialog-body'")
        return "dialog-" + re.sub(r"\W", "-", paths[-1])

    def edit(selector):
        before = page.locator("#dialog-body").get_attribute("data-editing")
        page.locator(f"#dialog {selector}").tap()
        expect(page.locator("#dialog-body")).not_to_have_attribute("data-editing", before)

    def visit(path):
        phone.open(path)
        return "page" + re.sub(r"\W+", "-", path)[:24]

    for path in ("/", "/history", "/players", "/board"):
        yield visit(path) + "-empty"
    yield table("table-starter")
    yield table("table-play", "scores 38 41 / starter 5 / play Ann 7, Bob 8, Ann J, Bob 2")
    for paths in (["menu"], ["menu", "deal"], ["menu", "deal", "scores"], ["menu", "counting"], ["menu", "seating"],
                  ["menu", "sheet"], ["peg"], ["deal?"]):  # fmt: skip
        phone.open("/")
        yield dialog(*paths)
    table("", DEAL)
    dialog("deal?entry=2")
    edit("#edit--14")
    edit("#edit--12")
    yield "dialog-misfit"
    table("", DEAL)
    dialog("menu", "deal")
    edit("#dealers button[aria-pressed=false]")
    yield "dialog-dealer"
    table("", "starter 5 / play Ann 7")
    page.locator("#near--13").tap()  # Go, at a count of 7
    page.locator("#not-entered").wait_for()
    yield "table-refused"
    page.locator("#dismiss").tap()
    yield table("table-renege", RENEGE)
    yield dialog("renege")
    yield table("table-show", f"scores 110 100 / {PLAY}")
    yield dialog("count")
    yield table("table-show-24", FAT_PLAY)
    yield table("table-show-far", f"{PLAY} / show Ann")
    yield table("table-crib-entry", f"{PLAY} / show Ann / show Bob / crib K")
    yield table("table-crib", f"{FAT_PLAY} / {FAT_CRIB}")
    yield table("table-next-deal", DEAL)
    table("", "starter 5H", prefer={"scoring": "suits"})
    page.locator("#near--6").tap()
    yield "table-suits"
    yield table("table-numbers", "peg Ann 70 / peg Bob 15", prefer={"scoring": "numbers"})
    yield dialog("crib")
    by_numbers = {"scoring": "numbers"}
    for seats in (2, 3, 4):
        yield table(f"table-points-{seats}", "peg Ann 2", seats, by_numbers)
        page.locator("#near-pad [data-show^=more]").first.tap()
        yield f"table-more-points-{seats}"
        yield table(f"table-total-{seats}", "peg Ann 2 / end play / show Ann points 24", seats, by_numbers)
    page.locator("#total-pad [data-show=more]").tap()
    yield "table-rare-totals"
    table("", "end play", prefer=by_numbers)
    yield dialog("count-for-me")
    for key in (4, 4, 10, 3, 5):
        edit(f"#count-for-me--{key}")
    yield "dialog-counted-for-me"
    yield table("table-claim", PLAY, prefer={"own_count": [0]})
    page.locator("#claim--2").tap()
    page.locator("#claim-suits-0").tap()
    page.locator("#hint-pad").wait_for()
    yield "dialog-hint"
    phone.open("/")
    for place in (0, 2, 1, 4, 0, 1):
        page.locator(f"#touch-card-{place}").tap()
    expect(page.locator(".touch [aria-pressed=true]")).to_have_count(2)
    yield "table-touch"
    for _tap in range(2):
        page.locator("#touch-pad .main").tap()
    yield "table-touch-suits"
    yield table("table-great-hand", f"{FAT_PLAY} / show Ann")
    yield table("table-muggins", f"{FAT_PLAY} / show Ann claim 20", missed="muggins")
    yield table("table-recap", f"{FAT_PLAY} / show Ann claim 20 / muggins Bob", missed="muggins")
    yield table("table-five-card", "starter 5 / play Ann K, Bob Q, Ann 9, go", variant="five-card")
    yield table("table-three", "scores 20 20 105 / starter 5 / play Ann K, Bob Q, Cy 2", seats=3)
    yield visit("/board") + "-three"
    yield table(
        "table-four",
        "scores 100 64 / starter 5 / play Ann A, Bob 2, Cy 3, Dee A, Ann 2, Bob 3, Cy A, Dee 2, Ann 3",
        seats=4,
    )
    yield table("table-over", f"scores 110 84 / {FAT_PLAY} / show Ann")
    yield table(
        "table-over-match",
        "peg Bob 50 / peg Ann 121 / next game / peg Bob 100 / peg Ann 121",
        seats=4,
        games=3,
    )

    table("")
    phone.open("/?seating=seat0")
    for name, lines in (
        ("waiting", DEAL + " / dealer Bob"),
        ("play", RENEGE),
        ("show", FAT_PLAY),
        ("over", "peg Ann 121"),
    ):
        yield table(f"own-phone-{name}", lines)
    for name, lines in (
        ("points", "peg Ann 2"),
        ("total", "end play"),
        ("other-total", "end play / show Ann points 4"),
    ):
        yield table(f"own-phone-{name}", lines, prefer=by_numbers)
    table("")
    phone.open("/?seating=across")

    solo.start(server, "beginner", players=names[:1], dealer=1, target=31)
    phone.open("/")
    yield "table-solo-throw"
    server.act(solo.next_tap(server))
    phone.settled()
    yield dialog("unrate?hint")
    page.locator("#dialog .main").tap()
    page.locator(".hinted").wait_for()
    yield "table-solo-hint"
    solo.play_until(server, lambda tap: tap["type"] == "show_hand")
    phone.settled()
    yield "table-solo-show"
    solo.play_until(server)
    phone.settled()
    yield "table-solo-over"
    yield dialog("cards")
    throw, play = (
        "cards=2C3D3H5S9CQD&mine=116&theirs=118",
        "cards=5-Q-10-7-2-3&thrown=2-3&starter=9&played=10-K-7-Q",
    )
    pages = [
        "",
        "/position",
        *(f"/position?{each}{more}" for each in (throw, play) for more in ("&chosen=5", "&ask")),
    ]
    for number, path in enumerate(
        [*pages, f"/position?{play}&edit", f"/play?{throw}", f"/play?{play}", "/mistakes/1"]
    ):
        visit("/study" + path)
        yield f"page-study-{number}"
    table("")
    visit("/learn")
    for number, _taught in enumerate(play_the_first_game(phone, names[0])):
        yield f"{'page' if number < 3 else 'dialog' if page.locator('#dialog[open]').count() else 'table'}-lesson-{number}"
    yield visit("/learn?exercise=3")
    yield visit("/new/setup?board")
    table("", f"{FAT_PLAY} / {FAT_CRIB}")
    yield dialog("throw")

    table("")
    referee = Referee(3, dealer=1)
    match = server.act(*referee.taps)["match"]["id"]
    crib = [tap["card"] for tap in referee.taps if tap["type"] == "crib_card"]
    server.ok(f"/api/matches/{match}/throws", {"game": 1, "deal": 1, "seat": 1, "cards": crib[:2]})
    visit(f"/history/{match}#deal-1")
    page.locator(".lesson").first.wait_for(timeout=120_000)  # the engine gives way to every other process
    yield "page-review"
    table("", "peg Ann 55 / peg Ann 15 / peg Bob 9 / peg Bob 6 / starter 5 / play Ann 7, Bob 8")
    for path in ("/board", "/new", "/new/setup", "/settings", "/invite?seat=1", "/rules", "/history", "/history/3", "/players", "/players/1",
                 "/counter", "/counter/practice", "/network", "/label", "/phones", "/counter?cards=QKA55", "/counter?cards=7c9h5h5c5djs", "/counter?cards=1X"):  # fmt: skip
        if path == "/new/setup":
            visit(path)
            yield "page-setup"
            page.locator("summary").tap()
            yield "page-new-rules"
            page.locator(".start button").tap()
            page.locator("#question").wait_for()
            yield "page-new-question"
        else:
            yield visit(path)
    for path in (
        "/evening",
        "/results/new",
        "/standings",
        "/maintenance/checks",
        "/maintenance/parts",
        "/maintenance/lights",
    ):
        yield visit(path)
    for number, kind in enumerate(("rounds", "knock-out"), 1):
        server.ok("/evening/start", {"players": names, "kind": kind})
        server.ok(f"/evening/{number}/tv", {"on": True})
        visit("/evening?player=1")
        page.locator("a[href^='/results/new']").first.tap()
        page.locator(".chips button").first.tap()
        page.locator("[name=lost]").fill("88")
        yield f"page-pairing-{kind}"
        page.locator("#result .main").tap()
        page.locator("#evening").wait_for()
        page.reload()
        yield f"page-evening-{kind}"
        yield (visit(page.locator(".pairings a:not([href*=new])").first.get_attribute("href")) + kind)
        visit("/board")
        page.locator(".tv").wait_for()
        yield f"page-board-{kind}"
        server.ok(f"/evening/{number}/end", {"on": True})
    server.ok("/records/tally", {"players": [1, 2], "wins": [214, 209]})
    theirs = (
        server.request(f"/api/matches/{match}.crib")
        .body.replace(b"Format: 1", b"Games: 3")
        .replace(b" 214,", b" 3,")
    )
    visit("/history")
    page.locator("[data-upload]").set_input_files(
        {"name": "a.crib", "mimeType": "text/plain", "buffer": theirs}
    )
    page.locator("#imported a").wait_for()
    yield "page-imported"
    page.locator("#imported a").tap()
    page.locator("#versions").wait_for()
    yield "page-version"
    page.locator("#versions button").tap()
    page.wait_for_url("**/history")
    yield visit("/history/put-back")
    phone.context.clear_cookies()
    yield visit("/join")
    phone.provoked = (*phone.provoked, "403")
    yield visit("/history") + "-for-a-stranger"
    visit("/")
    yield "table-watching"
