from tests.forms.conftest import new_tab, server, tab  # noqa: F401
