"""What a pointer does on a picture or a table, done by keyboard."""

from playwright.sync_api import expect


def keys(visitor, *pressed):
    for key in pressed:
        visitor.page.keyboard.press(key)
    return visitor.settle()


def test_a_bar_is_picked_and_the_chart_is_added_to_the_report(visitor):
    chart = visitor.open("trajectories?view=what-next").picture("next")
    second = chart.evaluate("box => box.data.rows[1].event").replace("_", " ")
    bars = chart.get_by_role("button")
    bars.first.focus()
    keys(visitor, "Tab", "Enter").sees(f"travel → {second}")
    expect(bars.nth(1)).to_be_focused()
    keys(visitor, *["Tab"] * bars.count(), "Enter").sees("Add this figure to the report")
    keys(visitor, "Enter").sees("This is now item 1")


def test_a_map_is_read_thinned_and_picked_from(visitor):
    visitor.open("map").picture("map").locator(".e2v-canvas").focus()
    assert "birth" in visitor.labels("map")
    assert "birth" not in keys(visitor, "1").labels("map")
    keys(visitor, "ArrowLeft", "Enter").sees("cosine similarity")
    assert "focus" not in keys(visitor, "Escape").sees("Pick a point to list").page.url


def test_a_chart_is_read_panned_and_thinned(visitor):
    chart = visitor.open("map?layout=axes").picture("map")
    chart.locator(".plot").focus()
    keys(visitor, "ArrowRight")
    expect(chart.locator(".hovertext")).to_contain_text("stage:")
    left, _ = visitor.point("map", "birth")
    assert keys(visitor, "Shift+ArrowLeft").point("map", "birth")[0] > left + 30
    assert "birth" in visitor.labels("map")
    assert "birth" not in keys(visitor, "1").labels("map")


def test_a_table_is_passed_through_and_its_row_is_picked_only_by_enter(visitor):
    visitor.open("analogies?panel=The paper's six")
    formula = visitor.page.get_by_role("textbox", name="Formula")
    expect(formula).not_to_have_value("")  # Streamlit mounts a box empty, and fills it next
    before = formula.input_value()
    rows = visitor.rows(0)
    visitor.page.get_by_test_id("stDataFrame").get_by_label("Fullscreen").focus()
    for key in "Tab", "ArrowDown":
        keys(visitor, key).page.wait_for_timeout(300)
    visitor.settle()
    assert formula.input_value() == before != rows[1]["query"]
    keys(visitor, "Enter")
    expect(formula).to_have_value(rows[1]["query"])
    expect(keys(visitor, "Tab").page.locator("button:focus")).to_contain_text("Next:")
    visitor.click_cell(0, 4, 35)
    expect(formula).to_have_value(rows[4]["query"])
    visitor.control("Next: See the answer among its neighbours on the map").press("Enter")
    expect(visitor.page.get_by_role("combobox", name="Find a point")).to_have_value(rows[4]["ours"])
