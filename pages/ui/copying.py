"""Code with a button that copies it.

Streamlit's own button goes with `disableDataExport`, which we need against its CSV of a table.
"""

import streamlit as st

from pages.ui.charts import script


def copyable(code: str, language: str | None, label: str, key: str) -> None:
    script("copy", f"copy-{key}", {"content": code, "text": label}, 34)
    st.code(code, language)
