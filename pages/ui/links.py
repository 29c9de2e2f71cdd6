"""Links that reproduce a query on built-in data. They hold settings, and never a user's data."""

import json
from urllib.parse import urlencode

import streamlit as st

from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from pages.ui import text
from pages.ui.datasets import Recipe, generated
from pages.ui.runs import Run
from pages.ui.workspace import workspace


def share(run: Run, **query: str) -> None:
    with st.popover("Share", icon=":material/link:"):
        if not (run.data.built_in and run.data.recipe):
            text.note("Links work on the built-in life paths only. Your own data never enters one.")
            return
        settings = {k: v for k, v in vars(run.config).items() if k != "device"}
        parts = {"data": vars(run.data.recipe), "model": settings}
        query |= {name: json.dumps(part, separators=(",", ":")) for name, part in parts.items()}
        st.caption("This link trains the same model and shows the same thing.")
        st.code(f"{st.context.url}?{urlencode(query)}", None)


def follow(name: str) -> str | None:
    """If the address is such a link, choose its data and model, and give its `name` part."""
    query = st.query_params.to_dict()
    if name not in query:
        return None
    st.query_params.clear()
    try:
        config = EventConfig(**json.loads(query.get("model", "{}")), device="cpu")
        data = generated(Recipe(**json.loads(query.get("data", "{}"))))
    except (json.JSONDecodeError, TypeError) as error:
        raise InputError("This link is damaged. Ask for it again, and copy all of it.") from error
    work, config = workspace(), config.for_log(data.log)
    work.use_data(data)
    run = next((r for r in work.candidates if r.config == config), None) or work.add_run(config)
    run.skip_to_end()
    work.choose(run)
    st.session_state.linked_run = run
    return query[name]
