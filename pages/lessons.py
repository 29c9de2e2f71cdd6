import streamlit as st

from e2v_core.progress import Work
from pages.ui import text, warm_up
from pages.ui.charts import picture
from pages.ui.jobs import EVERYONE
from pages.ui.server import STATIC
from pages.ui.syllabus import LESSONS
from pages.ui.workspace import workspace

HEIGHT = 470

names, address = list(LESSONS), st.query_params
name = address.get("lesson", "") if address.get("lesson") in LESSONS else names[0]
lesson, place, presenting = LESSONS[name], names.index(name), "present" in address
if presenting:
    st.html(STATIC / "presenter.css")
workspace().showing = {"Lesson": f"{place + 1} of {len(names)}"}


def go(step: int) -> None:
    address["lesson"] = names[place + step]


def present() -> None:
    address.from_dict({"lesson": name} | ({} if presenting else {"present": "1"}))


def sweep() -> Work:
    """Torch is imported here, in the background, so that the lesson draws at once."""
    warm_up.finish()
    from e2v_core.analysis.additivity import memory_sweep
    from e2v_core.events.config import EventConfig
    from pages.ui.datasets import Recipe, generated

    yield from memory_sweep(generated(Recipe()).log, EventConfig(epochs=2))


def filling_in() -> None:
    job = EVERYONE.job(sweep)
    job.want("lessons")
    was_done = job.done

    @st.fragment(run_every=None if was_done else 0.4)
    def draw() -> None:
        if job.done and not was_done:
            st.rerun()
        picture(f"lessons/{name}", f"lesson-{name}", {"results": job.latest.value or {}}, HEIGHT)
        if job.error:
            text.error(job.error)

    draw()


with st.container(horizontal=True, vertical_alignment="center"):
    st.title(f"{place + 1}. {lesson.title}")
    st.button("Previous", on_click=go, args=[-1], disabled=place == 0)
    st.button("Next", on_click=go, args=[1], disabled=name == names[-1])
    st.button(
        "Leave" if presenting else "Present", icon=":material/present_to_all:", on_click=present
    )
    st.space(12)
if name == "memory":
    filling_in()
else:
    picture(f"lessons/{name}", f"lesson-{name}", {}, HEIGHT)
left, right = st.columns([2, 1])
left.markdown(lesson.idea)
with right:
    text.note(f"Try: {lesson.question}", "good")
