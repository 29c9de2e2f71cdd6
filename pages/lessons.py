import re

import streamlit as st

from e2v_core.progress import Work
from pages.figures.captions import FigureText
from pages.figures.lessons.syllabus import LESSONS
from pages.figures.live.lessons import live_page
from pages.state.jobs import Demand
from pages.state.page_state import LessonState
from pages.ui import live, text, warm_up
from pages.ui.charts import picture
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.presenting import presenter
from pages.ui.session import say_shown, workspace
from pages.ui.widgets import onward, valid

HEIGHT = 480

work = workspace()
page = Page(LessonState, "lessons", {})
names = list(LESSONS)
name = valid(page.state.lesson, names)
lesson = LESSONS[name]
place = names.index(name)
about = FigureText(lesson.title, finding=re.sub("<.*?>", "", lesson.idea))
presenting = page.state.present
say_shown({"Lesson": f"{place + 1} of {len(names)}"})


def go(step: int) -> None:
    page.change(lesson=names[place + step])


def experiment() -> Work:
    """Torch is imported here, in the background, so that the lesson draws at once."""
    warm_up.finish()
    from pages.figures.lessons.experiments import BY_LESSON

    yield from BY_LESSON[name](work)


def filling_in() -> None:
    job = work.results("lessons").job(name, experiment)
    work.jobs.want(job, "lessons", Demand())
    was_done = job.done

    @st.fragment(run_every=None if was_done else 0.4)
    @error_boundary()
    def draw() -> None:
        if job.done and not job.error and not was_done:
            st.rerun()
        results = {"results": job.latest.value or {}}
        picture(f"lessons/{name}", f"lesson-{name}", results, about, HEIGHT, 0.8)
        if job.error:
            text.error(job.error)

    draw()


with st.container(horizontal=True, vertical_alignment="center"):
    st.title(f"{place + 1}. {lesson.title}")
    st.button("Previous", on_click=go, args=[-1], disabled=place == 0)
    st.button("Next", on_click=go, args=[1], disabled=name == names[-1])
    presenter(page["present"])
    st.space(12)
if lesson.trains:
    filling_in()
else:
    picture(f"lessons/{name}", f"lesson-{name}", {}, about, HEIGHT, 0.8)
left, right = st.container(key="lesson").columns([2, 1])
left.html(f'<p class="e2v-paragraph e2v-lesson">{lesson.idea}</p>')
with right:
    text.note(f"Try: {lesson.question}", "good")
with live.foot():
    if name == names[-1]:
        onward("See whether the papers' claims hold", "claims")
    elif not presenting:
        onward(LESSONS[names[place + 1]].title, lambda: go(1))
    if not presenting:
        live.offer(page, lambda _: live_page(work))
