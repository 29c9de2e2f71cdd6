"""Errors are shown where they arise, and the rest of the app goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import format_tb

import streamlit as st

from e2v_core.errors import InputError
from pages.state.failures import reported
from pages.ui import text
from pages.ui.page import start_afresh
from pages.ui.session import action


@contextmanager
def error_boundary() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        text.error(str(error))
    except Exception as error:
        # The choice that led here is remembered, and its control may not have been drawn.
        with st.container(horizontal=True, vertical_alignment="center"):
            text.error(reported(error))
            st.button(
                "Reset this page",
                f"reset-{hash(tuple(format_tb(error.__traceback__)))}",
                help="Put this page's choices back to their defaults. Data and models stay.",
                on_click=action(start_afresh),
            )
