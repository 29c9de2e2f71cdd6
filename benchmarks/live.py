"""The size of each live page, how soon it opens, and what rounding the English words costs."""

from pathlib import Path
from tempfile import TemporaryDirectory

import e2v_core as e2v
from benchmarks.measure import in_turns, ratio
from e2v_core.analogy.parser import analogy_text
from e2v_core.progress import finish
from pages.figures.live import site
from tests.analogy.spaces import random_triples, standard_questions
from tests.browser import driver

QUESTIONS = 500
ASKING = """texts => texts.map(text => {
  const box = document.getElementById("formula")
  box.value = text
  box.form.requestSubmit()
  return [...document.querySelector("[role=status]").children].map(part => part.textContent)
})"""


def opened(address: str, sign: str = ".e2v-picture[data-drawn]") -> None:
    """In a browser with an empty cache."""
    with browser.new_page() as page:
        page.goto(address, wait_until="commit")
        page.wait_for_function("sign => document.querySelector(sign)", arg=sign)


with TemporaryDirectory() as name, driver.serving(name) as (url, _), driver.chromium() as browser:
    folder = Path(name)
    sizes = finish(site.writing(folder))
    works = [lambda: opened(url, ".st-key-card-drift img")]
    works += [lambda file=file: opened((folder / file).as_uri()) for file in sizes]
    start, *seconds = in_turns(works)
    for (file, size), taken in zip(sizes.items(), seconds, strict=True):
        most = int(file == "lessons.html")
        ratio(f"{file}, {size / 1e6:.2f} MB. Seconds / the Start page", taken, start, most=most)

    words = e2v.english_words()
    page = browser.new_page()
    page.goto((folder / "words.html").as_uri())
    standard = [four[:3] for four in standard_questions(words)]
    kinds = {
        "standard": standard[:: len(standard) // QUESTIONS][:QUESTIONS],
        "random": random_triples(words.names, QUESTIONS),
    }
    for kind, questions in kinds.items():
        shown = page.evaluate(ASKING, [analogy_text(*three) for three in questions])
        verdicts = [e2v.judge_analogy(words, *three) for three in questions]
        same = sum(
            answer == f"Answer: {verdict.answer}"
            and ("is convincing" in said) == verdict.convincing
            for (answer, said), verdict in zip(shown, verdicts, strict=True)
        )
        print(f"The app's answer and verdict: {same} of {len(questions)} {kind} questions")
