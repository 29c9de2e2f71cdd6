"""Analogies and the puzzle, on any vectors."""

import re
from datetime import date

import huggingface_hub
import pytest

import e2v_core as e2v
from e2v_core.analogy.puzzles import deal, seed_of
from e2v_core.analogy.search import find_analogies
from e2v_core.datasets import english
from e2v_core.files import exports
from e2v_core.files.sources import Source
from pages.state import imports
from pages.state.records import SHOP
from pages.ui.text import in_markdown
from tests.analogy import spaces
from tests.state.steps import upload

NAMES = ["*a*", "b`", "$c$", "d", "e", "f"]
SQUARE = [[1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [0, 0.1, 1], [1, 1.1, 0]]
VECTORS = exports.vectors_csv(e2v.Space(NAMES, SQUARE)).encode()


def tones(tab):
    markup = " ".join(element.proto.body for element in tab.app.html)
    return re.findall('class="e2v-note e2v-(good|warning)"', markup)


def card(puzzle, place):
    taken, added = puzzle.cards[place]
    return f"{in_markdown(f'− {taken}')} {in_markdown(f'+ {added}')}"


def test_the_verdict_alone_gives_the_colour_and_a_sum_has_none(tab, english_words):
    tab.open("analogies", {"space": "english"})
    for question, tone in ("bigger big small", "good"), ("spoon democracy purple", "warning"):
        tab.set("Formula", "{} - {} + {}".format(*question.split()))
        assert str(e2v.judge_analogy(english_words, *question.split())) in tab.text
        assert tones(tab) == [tone]
    assert "Answer: " in tab.set("Formula", "ice cream + hot").text
    assert "is the mean of “ice” and “cream”" in tab.text
    assert tones(tab) == []
    assert "random question" not in tab.text


def test_a_guess_a_form_and_a_typing_mistake(tab, english_words):
    tab.open("analogies", {"space": "english", "formula": "tokyo - japan + germany = munich"})
    listed = re.findall(r"(\w+) 0\.\d{3}", tab.text)
    assert listed.index("munich") > 0
    assert f"“munich”, comes {listed.index('munich') + 1}" in tab.text
    assert "“spiders” is a mere form" in tab.set("Formula", "batman - bat + spider").text
    tab.set("Formula", "kign - man + woman").press(in_markdown("king - man + woman"))
    assert "Answer: queen" in tab.text
    assert "Type a formula" in tab.set("Formula", " ").text


def test_a_puzzle_is_lost_taken_back_and_won_and_its_link_holds_no_moves(
    tab, new_tab, english_words
):
    seed = seed_of(date.today())
    puzzle = deal(english_words, find_analogies(english_words), seed)
    tab.open("analogies", {"space": "english", "view": "play"})
    assert f"Today: get from “{puzzle.start}” to “{puzzle.goal}”" in tab.text
    lost = next(
        line
        for line in puzzle.stops
        if len(line) == 3 and all(stop.rank for stop in puzzle.route(line))
    )
    for place in lost:
        tab.press(card(puzzle, place))
    assert f"You end at “{puzzle.stops[lost].name}”" in tab.reload().text
    assert len(tab.pictures["puzzle"]["route"]) == 1 + 3
    for _ in lost:
        tab.press("Take back")
    for place in puzzle.solution:
        tab.press(card(puzzle, place))
    assert f"You got there in 3 moves. Cards played at random get there {puzzle.wins}" in tab.text

    link = tab.app.code[0].value.partition("?")[2]
    assert f"puzzle={seed}" in link
    friend = new_tab("a friend").open("analogies", link)
    assert f"Play a card to take its step from “{puzzle.start}”" in friend.text
    assert "This is one way" in friend.press("Show me").text
    assert tones(friend) == []
    assert "Play a card" in friend.press("Another puzzle").text
    assert "Today: get from" in friend.press("Today's").text


@pytest.mark.parametrize("moves", ["[9]", "[0,0]", "[0,1,2,3]"])
def test_impossible_moves_in_a_link_are_dropped(tab, english_words, moves):
    tab.open("analogies", {"space": "english", "view": "play", "puzzle": "-5"}).press("Show me")
    assert "Play a card" in tab.open("analogies", tab.address | {"moves": moves}).text


def test_exact_vectors_have_examples_and_a_puzzle(tab):
    content = exports.vectors_csv(spaces.exact()).encode()
    tab.open("analogies").set("Vectors", "upload").upload("exact.csv", content)
    assert "Answer: queen This is convincing" in tab.text
    assert "This is one way" in tab.set("View", "Play").press("Show me").text


def test_vectors_with_no_analogies_say_so_and_offer_the_shop(tab):
    content = exports.vectors_csv(spaces.noise(40, 16)).encode()
    tab.open("analogies").set("Vectors", "upload").upload("noise.csv", content)
    assert "no analogy that works" in tab.text
    assert "no puzzle to play" in tab.set("View", "Play").text
    assert "in three moves" in tab.press("Play in the simulated shop").text


def test_an_untrained_event_is_marked_as_an_input_and_as_an_answer(tab, server):
    imports.upload(server.work, "log", Source("cases.txt", b"a b c end\nb a c end\n" * 30))
    tab.open("analogies")
    for formula in "a - b + c", "a - b + end":
        assert "training never shaped “end”" in tab.set("Formula", formula).text
    assert "“end” is untrained" in tab.set("Formula", "a + b + c").text


def test_the_knob_and_the_ball_break_the_same_analogy_and_a_link_keeps_both(tab, new_tab, server):
    def share():
        return int(tab.text.partition("This model gets ")[2].partition("%")[0])

    server.work.use(SHOP)
    formula = tab.open("analogies").box("Formula").value
    assert share() >= 90
    assert "That is the true answer." in tab.text
    tab.app.slider[0].set_value(1.0)
    tab.rerun()
    assert share() < 50
    tab.set("Geometry", "hyperbolic")
    assert "Hyperbolic" in tab.text
    assert "interaction 1" in tab.text
    assert tab.box("Formula").value == formula
    assert new_tab("a stranger").open("analogies", tab.address).pictures == tab.pictures


def test_an_unknown_word_offers_the_vectors_that_have_it(tab, new_tab, server, english_words):
    upload(server.work)
    tab.open("analogies").set("Formula", "king - man + woman")
    tab.press(in_markdown("English words"))
    assert "Answer: queen" in tab.text
    assert "vectors are not Event2Vec's" in tab.text
    assert "or “king” would win" in tab.text
    assert "Answer: queen" in tab.set("Formula", "King - Man + Woman").text
    assert "Answer: queen" in new_tab("a stranger").open("analogies", tab.address).text
    tab.go("map", {"focus": "queen"})
    assert "the 100 nearest to queen" in tab.set("Show", "Neighbourhood").text

    tab.go("analogies").set("Formula", "zzzq")
    assert tab.button(in_markdown("The model's events")) is None
    server.work.use(server.work.data)
    assert tab.go("analogies").box("Vectors").value == "events"


def test_english_words_wait_for_a_click_and_say_so_when_offline(tab, monkeypatch):
    asked = []

    def unreachable(url, **_):
        asked.append(url)
        raise OSError("Network is unreachable")

    monkeypatch.setattr(english, "_downloaded", list)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    tab.open("analogies", {"space": "english"})
    assert not asked
    assert "could not be downloaded" in tab.press("Download 91 MB").errors[0]
    assert "could not be downloaded" in tab.press("Try again").errors[0]
    assert len(asked) == 2


def test_uploaded_vectors_outlive_a_bad_file_and_a_restart_until_deleted(tab, server):
    upload(server.work)
    tab.open("analogies").set("Vectors", "upload").upload("mine.csv", VECTORS)
    tab.set("Formula", '"*a*" - b` + $c$')
    assert "Answer: d This is convincing" in tab.text
    assert tab.address == {}
    file = server.work.manifest.vectors[0]

    tab.set("Vectors", "upload").upload("bad.txt", b"a 1 2\nb 1 x\nc 3 4\n")
    assert "Line 2 of “bad.txt” is damaged" in tab.errors[0]
    tab.set("Vectors", file.id)
    server.restart()
    assert "Answer: d" in tab.reload().text
    assert {label["text"] for label in tab.go("map").pictures["map"]["labels"]} == set(NAMES)
    server.work.delete(file.id)
    assert tab.go("analogies").box("Vectors").value == "events"
    assert not list(server.folder.rglob(file.file))


def test_the_year_moves_the_words_and_keeps_the_question(tab, server):
    upload(server.work, "texts.csv", "texts")
    server.work.commit(space="drift")
    formula = tab.open("analogies").box("Formula").value
    year = int(tab.box("Year").options[0])
    assert tab.set("Year", str(year)).box("Formula").value == formula
    corpus = e2v.read_corpus("data/samples/texts.csv")
    space = e2v.train_drift(corpus).at(year)
    answer = e2v.judge_analogy(space, *formula.split()[::2]).answer
    scores = space.analogy(*formula.split()[::2], 99).set_index("name")["score"]
    assert re.search(rf"Cosine {answer} (\D+\d+ uses\) )?{scores[answer]:.3f}", tab.text)


@pytest.mark.gensim
def test_word2vec_is_trained_only_when_asked_and_then_stays(tab, server):
    upload(server.work)
    tab.open("analogies").set("Formula", "pay - ship + ship")
    assert "Word2Vec answers" not in tab.text
    assert "Word2Vec answers" in tab.press("Compare with Word2Vec").reload().text
    assert not tab.button("Compare with Word2Vec")
