import pytest

from pages.figures.legible import spaced
from pages.ui.widgets import spacing


def test_names_get_spaces_wherever_they_stand():
    assert spaced("first_job → “add_to_cart”, Größe_ändern.") == (
        "first job → “add to cart”, Größe ändern."
    )


@pytest.mark.parametrize(
    "code",
    [
        "my_log.csv",
        "/home/a_b/c",
        "C:\\a_b",
        "case_12",
        "A_SUBMITTED",
        "__bold__",
        "day_first=True",
    ],
)
def test_files_ids_and_code_keep_their_spelling(code):
    assert spaced(f"See {code} here") == f"See {code} here"


def test_no_two_options_of_a_list_look_the_same():
    options = ["a_b", "a b", "c_d", 7]
    assert list(spacing(options).values()) == ["a_b", "a b", "c d", "7"]
