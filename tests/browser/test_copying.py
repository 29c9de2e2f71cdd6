from playwright.sync_api import expect


def copied(visitor, label):
    visitor.press(label)
    visitor.context.grant_permissions(["clipboard-read"])
    return visitor.page.evaluate("(window.realClipboard ?? navigator.clipboard).readText()")


def code(visitor):
    return visitor.page.get_by_test_id("stCode").inner_text().strip()


def test_the_link_is_copied_and_tables_have_no_export(visitor):
    visitor.open("analogies?panel=the-papers-six")
    table = visitor.page.get_by_test_id("stDataFrame").first
    table.hover()
    expect(table.get_by_role("button", name="Search")).to_be_visible()
    assert not table.get_by_role("button", name="CSV").count()
    assert copied(visitor.press("Share"), "Copy the link") == code(visitor)


def test_the_python_lines_are_copied_even_with_no_clipboard_as_over_plain_http(visitor):
    visitor.page.add_init_script(
        "window.realClipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
    )
    visitor.open("map").picture("map")
    visitor.go("Save and open").press("The Python lines that reproduce this model")
    assert copied(visitor, "Copy the lines").strip() == code(visitor)
