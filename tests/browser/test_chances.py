"""The bars of chances, in a bare HTML file."""

import pytest

from tests.browser.driver import PHONE

LONG = "<b>a very long name of an event, which no phone has room for</b>"
DATA = {
    "series": ["The model", "12,345 weighted cases"],
    "rows": [
        {"event": "first_job", "shares": [0.8, 0.6], "came": True, "wait": "15 minutes"},
        {"event": LONG, "shares": [0.2, 0.4]},
        {"event": "never", "shares": [1e-9, 0]},
    ],
}
_BOXES = """(box, shapes) => [...box.querySelectorAll(shapes)].map(shape => {
  const { x, y, width, height } = shape.getBBox()
  return [x, y, x + width, y + height]
})"""


def test_a_row_is_a_button_that_gives_its_event_as_it_is_spelled(mounted):
    visitor = mounted("chances", DATA, ["click"])
    visitor.page.get_by_role("button", name="first job", exact=True).click()
    visitor.page.get_by_role("button", name=LONG, exact=True).press("Space")
    assert visitor.page.evaluate("sent") == [["click", "first_job"], ["click", LONG]]
    assert not visitor.page.locator("b").count()


def test_on_a_phone_bars_are_in_proportion_and_all_words_fit(mounted):
    bars = mounted("chances", DATA, **PHONE).picture("chances")
    assert not bars.get_by_role("button").count(), "there is no handler"
    lengths = [right - left for left, _, right, _ in bars.evaluate(_BOXES, "path")[:4]]
    assert [0.8 * length / lengths[0] for length in lengths] == pytest.approx([0.8, 0.6, 0.2, 0.4])
    assert lengths[0] > 80
    texts = bars.evaluate(_BOXES, "text")
    for place, (left, top, right, foot) in enumerate(texts):
        assert 0 <= left < right <= PHONE["viewport"]["width"]
        assert not any(
            left < box[2] and box[0] < right and top < box[3] and box[1] < foot
            for box in texts[:place]
        )
    assert all(words in bars.text_content() for words in ("80%", "came next", "<1%", "15 minutes"))
