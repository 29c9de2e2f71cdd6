"""The lessons as a live page, with their models trained and their questions."""

from functools import partial
from random import Random
from typing import Any

from e2v_core.progress import Progress, Work, within
from pages.figures.lessons.quizzes import QUIZZES, Question
from pages.figures.lessons.syllabus import LESSONS
from pages.figures.live.page import LivePage
from pages.state.records import LIFE_PATHS_CREDIT
from pages.state.workspace import Workspace

_HOLDS = (
    "The seven lessons, with questions on each.",
    "What small models learned of simulated lives and trees. None of your own work is in it.",
)


def live_page(work: Workspace) -> LivePage:
    gather = partial(_gather, work)
    return LivePage(
        "lessons", "Lessons", "The geometry of sequences", _HOLDS, gather, LIFE_PATHS_CREDIT
    )


def _gather(work: Workspace) -> Work:
    from pages.figures.lessons.experiments import BY_LESSON  # which imports torch

    results = work.results("lessons")
    trained = {}
    for place, (name, experiment) in enumerate(BY_LESSON.items()):
        job = results.job(name, partial(experiment, work))
        stretch = place / len(BY_LESSON), (place + 1) / len(BY_LESSON)
        if job.done:
            trained[name] = job.latest.value
        else:
            trained[name] = yield from within(experiment(work), *stretch, "Training the models")
            results.put(name, trained[name])
    lessons = [
        vars(lesson)
        | {"name": name, "results": trained.get(name), "quiz": list(map(_asked, QUIZZES[name]))}
        for name, lesson in LESSONS.items()
    ]
    yield Progress(1, value=lessons)


def _asked(question: Question) -> dict[str, Any]:
    replies = {question.right: question.why, **question.wrong}
    options = [
        {"text": text, "reply": reply, "isRight": text == question.right}
        for text, reply in replies.items()
    ]
    Random(question.asked).shuffle(options)
    return {"asked": question.asked, "options": options}
