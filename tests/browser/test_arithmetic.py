import re

import pytest


@pytest.fixture(params=["life paths", pytest.param("sepsis", marks=pytest.mark.large)])
def explorer(request):
    """A visitor, and three events of their log."""
    if request.param == "sepsis":
        return request.getfixturevalue("sepsis_visitor"), ["ER Triage", "CRP", "IV Liquid"]
    return request.getfixturevalue("visitor").open(), ["college", "high school", "dating"]


def share_link(visitor):
    return visitor.press("Share").page.get_by_test_id("stCode").inner_text().strip()


def test_an_analogy_its_seed_check_and_a_what_if(explorer):
    visitor, (a, b, c) = explorer
    visitor.go("Analogies").fill("Formula", f"{a} - {b}x").sees(f"Did you mean “{b[:3]}")
    visitor.fill("Formula", f"{a} - {b} + {c}").sees("Answer: ")
    assert {a, b, c} <= set(visitor.labels("analogy"))
    assert visitor.overlapping_labels("analogy") == []
    visitor.press("Retrain on 5 seeds").sees(re.compile(r"comes first with \d of 5"))

    visitor.go("Trajectories").press("What next?").pick("Add an event", a).press("Why?").picture(
        "why"
    )
    visitor.press("What if?").press("Replace").pick("New event", b)
    visitor.sees(re.compile(f"Changed: .* → {b}")).sees("does not prove what causes")
    bars = visitor.picture("what-if").evaluate("box => box.data.rows.map(row => row.shares)")
    assert any(old != new for old, new in bars)
    visitor.press("Futures").sees("300 futures that the model imagined")
    visitor.press("Real cases").sees("⟦")


def test_clicking_a_likely_event_appends_it(visitor):
    visitor.open("trajectories?view=what-next").press("Start over")
    for chart, history in ("first", "birth"), ("next", "birth → infancy"):
        visitor.picture(chart).get_by_role("button").first.click()
        visitor.settle().sees(history)


def test_links_reproduce_a_query_and_a_history_in_a_fresh_browser(visitor, arrive, server):
    visitor.open("train").press("Hyperbolic").fill("Epochs", 1).control("Train").click()
    visitor.sees("for the tally.").go("Analogies").fill("Formula", "debt + 0.5 * travel")
    table = visitor.page.locator(".e2v-ranking").text_content()
    stranger = arrive(server).open(share_link(visitor).removeprefix(f"{server}/"))
    stranger.sees("Hyperbolic, clipped").sees(table)

    visitor.page.keyboard.press("Escape")
    visitor.go("Trajectories").press("What next?").pick("Add an event", "widowhood")
    history = visitor.page.locator(".e2v-note").last.inner_text()
    arrive(server).open(share_link(visitor).removeprefix(f"{server}/")).sees(history)


def test_uploaded_data_never_enters_a_link(sepsis_visitor):
    sepsis_visitor.go("Analogies").press("Share").sees("never enters")
    assert "?" not in sepsis_visitor.page.url


def test_a_history_of_right_to_left_names_runs_from_left_to_right(visitor, tmp_path):
    names = ["אחד", "שניים", "שלושה", "ארבעה"]
    file = tmp_path / "hebrew.txt"
    file.write_text(f"{','.join(names)}\n" * 30, "utf-8")
    visitor.open("data").press("Your own log").upload(file).sees("30 cases").go("Trajectories")
    visitor.press("What next?")
    lefts = visitor.page.locator(".e2v-note", has_text="→").evaluate(
        """(note, names) => names.map(name => {
          const range = new Range()
          const start = note.textContent.indexOf(name)
          range.setStart(note.firstChild, start)
          range.setEnd(note.firstChild, start + name.length)
          return range.getBoundingClientRect().left
        })""",
        names[:3],
    )
    assert lefts[0] < lefts[1] < lefts[2]
