"""Maps of several models side by side, as in Figure 2 of the Event2Vec paper."""

from dataclasses import replace

import streamlit as st

from e2v_core.analysis.views import View, named_view
from e2v_core.analysis.word2vec import word2vec
from e2v_core.projection.layouts import METHODS, projecting
from e2v_core.projection.linear import aligned
from e2v_core.projection.neighbours import differences, nearest_rows
from pages.figures.maps import map_chart
from pages.ui import scenes, text
from pages.ui.charts import chart, table
from pages.ui.runs import Run
from pages.ui.waiting import finished_run, result
from pages.ui.widgets import choice, identity, row, select
from pages.ui.workspace import workspace


def show(current: Run) -> None:
    memo, runs = current.data.memo, {r.name: r for r in workspace().candidates if r.ready}
    with row():
        which = choice("Compare", ["The paper's three", "Two runs"], "compare_which")
        name = choice("Draw", ["Events", "Mean states"], "compare_view")
        method = choice(
            "Layout", ["tsne", "pca", "umap"], "compare_layout", format_func=METHODS.get
        )
        first = scenes.view_of(current, name)
        focus = scenes.search(first, "focus")
    if which == "Two runs":
        with row():
            names = list(runs)
            pair = (
                select("Left", names, "compare_left"),
                select("Right", names, "compare_right", names[-1]),
            )
        if pair[0] == pair[1]:
            text.note("Choose two different runs. The Train page makes more.")
            return
        views = {title: scenes.view_of(runs[title], name) for title in pair}
    else:
        views = {
            g.capitalize(): scenes.view_of(finished_run(g), name)
            for g in ("euclidean", "hyperbolic")
        }
        baseline = result(memo, word2vec, current.data.log).space
        views["Word2Vec"] = memo.get(
            baseline, lambda: named_view(baseline, current.data.log).by_direction()
        )

    workspace().showing = {"Data": current.data.name, "Models": ", ".join(views)}
    method = method if len(first.space) > 5 else "pca"
    layouts = [result(memo, projecting, view.space, method, 2) for view in views.values()]
    colour = "Stage" if "stage" in first.points else "Mean position"
    for column, (title, view), layout in zip(
        st.columns(len(views)), views.items(), layouts, strict=True
    ):
        turned = replace(layout, coordinates=aligned(layout.coordinates, layouts[0].coordinates))
        paint = scenes.paint(current, view, layout, colour)
        with column:
            text.heading(title)
            drawn = map_chart(
                view, turned, paint, focus=focus, near=_near(current, view, focus), compact=True
            )
            chart(
                drawn,
                f"compare-{layouts.index(layout)}",
                410,
                view=identity(layout),
                on_click=lambda row: st.session_state.update(focus=first.space.names[row]),
            )
            text.caption(f"Keeps {layout.kept.mean():.0%} of five true nearest neighbours.")
    text.legend(current.data.palette)
    text.caption(
        "The maps are turned to match, and a click picks an event in all of them. "
        + "Word2Vec has no states, so it always shows events, by cosine." * ("Word2Vec" in views)
    )
    st.subheader("Events whose neighbours differ most")
    spaces = {title: view.space for title, view in views.items()}
    table(
        memo.get(tuple(spaces.items()), lambda: differences(spaces)),
        {"neighbours shared": "percent"},
    )


def _near(run: Run, view: View, focus: int | None) -> list[int]:
    return (
        [] if focus is None else run.data.memo.call(nearest_rows, view.space, 5)[0][focus].tolist()
    )
