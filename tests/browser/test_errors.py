import sys

from pages.state.failures import UNEXPECTED
from tests.browser.driver import serving

WITH_A_FAULT = """
from e2v_core.maps import views
from e2v_core.cli import main
views.common_openings = lambda *_, **__: 1 / 0
main()
"""


def test_a_fault_keeps_the_navigation_and_goes_to_the_log(arrive, tmp_path):
    with serving(tmp_path, [sys.executable, "-c", WITH_A_FAULT, "app", "--port"]) as (url, _):
        visitor = arrive(url).open("map")
        visitor.control("History tree").click()
        visitor.sees(UNEXPECTED)
        assert "Traceback" not in visitor.page.locator("body").inner_text()
        visitor.press("Reset this page").picture("map")
        visitor.go("Analogies").sees("Answer: ")
        visitor.page.close()
    assert "ZeroDivisionError: division by zero" in (tmp_path / "server.log").read_text()
