"""Somebody who takes Learn to play, doing only what the screen offers."""

from tests.support.serving import eventually

TO_TAP = (
    "#over",
    "#seen",
    "#throw",
    "#go",
    "#held .card:not([data-idle])",
    "#confirm-pad .main",
    "#touch-pad .main",
)


def play_the_first_game(phone, name="Lily"):
    """Yields each lesson while it is showing. It starts on the first exercise, and nothing depends on the language."""
    page = phone.page

    def showing(selector):
        return page.locator(selector).filter(visible=True)

    for number, places in enumerate([(1, 2), (1, 3), (1, 2, 3)], 1):
        yield page.locator("#teaching").inner_text()
        for place in places:
            page.locator(f"#touch-card-{place}").tap()
        page.locator("#next").tap()
        page.wait_for_url(f"**={number}")
    page.locator("[name=name]").fill(name)
    page.locator("form .main.wide").tap()
    page.locator("#solo").wait_for()
    while (
        due := eventually(lambda: next((each for each in TO_TAP if showing(each).count()), None))
    ) != "#over":
        yield "".join(showing("#teaching").all_inner_texts())
        if due == "#throw":
            page.locator("#hint").tap()
            for place in range(2):
                page.locator(".hinted").nth(place).tap()
        scoring = showing("#held [data-action*=card-points]:not([data-idle])")
        if scoring.count():
            scoring.first.tap()
            page.locator("#dialog [data-action*=play]").first.wait_for()
            yield "a card that scores"
            page.locator("#dialog [data-action*=play]").first.tap()
        elif due == "#touch-pad .main":
            before = page.locator("#screen").inner_html()
            showing(due).tap()
            eventually(
                lambda before=before: (
                    page.locator("#screen").inner_html().replace(' aria-disabled="true"', "") != before
                )
            )
        else:
            showing(due).first.tap()
        phone.settled()
