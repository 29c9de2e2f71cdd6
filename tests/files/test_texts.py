"""The dates of texts, their encodings and their limits."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core import limits
from e2v_core.drift import corpus as corpus_module
from e2v_core.drift.corpus import WordCounter, tokenise
from e2v_core.drift.periods import Periods
from e2v_core.files import exports
from e2v_core.files.sources import Source

DECADE = list(range(2010, 2020))


def zipped(files, **options):
    files = files if isinstance(files, dict) else dict.fromkeys(files, "a b")
    return e2v.read_corpus(Source("texts.zip", exports.zipped(files)), **options)


def table(times, **options):
    return e2v.read_corpus(pd.DataFrame({"when": times, "text": "a few words"}), **options)


@pytest.mark.parametrize(
    ("paths", "years"),
    [
        (["talks2023\\1961\\a.txt", "talks2023\\1984\\b.txt"], [1961, 1984]),
        (["export 2023/1961/a.txt", "export 2023/1984/b.txt"], [1961, 1984]),
        (["2023/1961-a.txt", "2023/1984-b.txt"], [1961, 1984]),
        (["1800s/1861.txt", "1900s/1984.txt"], [1861, 1984]),
        (["1961/a.txt", "1984/1984-b.txt", "1990.txt"], [1961, 1984, 1990]),
        (["1860-1869.txt", "1870-1879.txt"], [1860, 1870]),
        (["1860-1869/1865.txt", "1870-1879/1871.txt"], [1865, 1871]),
        (["AD 800.txt", "950 CE.txt", "1250 AD.txt"], [800, 950, 1250]),
        (["1995 ad campaign.txt", "2001 abc.txt"], [1995, 2001]),
        (["017_1995.txt", "20345_2001.txt"], [1995, 2001]),
    ],
)
def test_a_plain_path_needs_no_note(paths, years):
    corpus = zipped(paths)
    assert (corpus.times.tolist(), corpus.notes) == (years, ())


@pytest.mark.parametrize(
    ("paths", "years", "answer", "others"),
    [
        (["doc1042_1995.txt", "doc1043_2001.txt"], [1995, 2001], "name", [1042, 1043]),
        (["1042-1995.txt", "1043-2001.txt"], [1995, 2001], "name", [1042, 1043]),
        (["doc1842_1995.txt", "doc1843_2001.txt"], [1995, 2001], "name", [1842, 1843]),
        (["0999_1995.txt", "1000_2001.txt"], [1995, 2001], "name", [1995, 1000]),
        (["1995_1042.txt", "2001_1043.txt"], [1995, 2001], "name 2", [1042, 1043]),
        (["1842_1995.txt", "1843_2001.txt"], [1842, 1843], "name 2", [1995, 2001]),
        (["sotu2023_1961.txt", "sotu2023_1984.txt"], [1961, 1984], "name", [2023, 2023]),
        (["1990/1001.txt", "2000/1002.txt"], [1990, 2000], "name", [1001, 1002]),
        (["1990/ad_001.txt", "2000/ad_002.txt"], [1990, 2000], "name", [1, 2]),
        (["1961/batch1024/a.txt", "1984/batch1025/a.txt"], [1961, 1984], "folder", [1024, 1025]),
        (["scans 2019/1861.txt", "scans 2020/1884.txt"], [1861, 1884], "folder", [2019, 2020]),
    ],
)
def test_two_numbers_like_years_raise_a_question_that_an_option_answers(
    paths, years, answer, others
):
    corpus = zipped(paths)
    assert corpus.times.tolist() == years
    assert f"({answer}). The option “time” decides" in corpus.notes[0]
    answered = zipped(paths, time=answer)
    assert (answered.times.tolist(), answered.notes) == (others, ())


@pytest.mark.parametrize(
    ("paths", "years", "words"),
    [
        (["1100 BC hymn.txt", "1250 AD annal.txt"], [-1100, 1250], "“1100 BC” as the year -1100"),
        (["hymn_1100BCE.txt", "44 b.c. speech.txt"], [-1100, -44], "1100BCE"),
        (["BC 1100/a.txt", "1200-1150 BC/b.txt"], [-1100, -1200], "as the year"),
        (["doc1042.txt", "doc1043.txt"], [1042, 1043], "serial number"),
        (["pg1661.txt", "pg1952.txt", "pg84.txt"], [1661, 1952], "serial number"),
        (["img1850.txt", "img1851.txt"], [1850, 1851], "serial number"),
        (["set 2020/1863.txt", "set 2020/1864.txt", "set 2020/a.txt"], [1863, 1864], "a.txt"),
        (["2010.txt", "2011.txt", "2919.txt"], [2010, 2011], "2919.txt"),
        (["2010.txt", "2011.txt", "2109.txt"], [2010, 2011], "2109.txt"),
    ],
)
def test_a_path_that_could_mislead_gets_a_note(paths, years, words):
    corpus = zipped(paths)
    assert corpus.times.tolist() == years
    assert words in corpus.notes[0]


def test_an_unknown_place_in_a_path_is_refused():
    with pytest.raises(e2v.InputError, match="“folder”"):
        zipped(["1990.txt", "2000.txt"], time="folder")


@pytest.mark.parametrize(
    ("times", "years"),
    [
        (["1860-1869", "1870-1879"], [1860, 1870]),
        (["1860 – 1869", "1870 to 1879", "1880/1889", "1890"], [1860, 1870, 1880, 1890]),
        (["1860-69", "1870–79"], [1860, 1870]),
        (["2010/11", "2011/12", "2012/13"], [2010, 2011, 2012]),
        (["2010-11", "2011-12"], [2010 + 304 / 365, 2011 + 334 / 365]),
        (["1860s", "1870's", "c. 1880"], [1860, 1870, 1880]),
        (["44 BC", "AD 14", "79 CE", "100 B.C.E."], [-44, 14, 79, -100]),
    ],
)
def test_spans_and_eras_in_a_table(times, years):
    assert table(times).times.tolist() == pytest.approx(years, abs=1e-9)


@pytest.mark.parametrize(
    ("usual", "strays"),
    [
        (DECADE, [2919]),
        (DECADE, [219]),
        (DECADE, [1019, 20190]),
        (DECADE, [0, 0]),
        (DECADE[:3], [2919]),
        (list(range(1790, 2020)), [2919]),
        ([1990, 2000] * 6, [199]),
        ([f"2020-03-{day}" for day in range(10, 30)], ["2002-03-15"]),
        ([f"{year}-03-15" for year in DECADE], ["2919-03-15"]),
        ([f"{year}-03-15" for year in DECADE] * 4, ["1900-01-01"] * 8),
    ],
)
def test_a_mistyped_year_is_left_out_and_asked_about(usual, strays):
    corpus = table(usual + strays)
    assert Periods.of(corpus).labels == Periods.of(table(usual)).labels
    assert f"“{strays[0]}”" in corpus.notes[0]
    assert "“keep_outliers”" in corpus.notes[0]
    kept = table(usual + strays, keep_outliers=True)
    assert len(kept) == len(usual + strays)
    assert "far from" not in " ".join(kept.notes)


def test_among_a_few_texts_a_far_date_is_kept_and_asked_about():
    assert table([2010, 2011, 1019]).times.tolist() == [2010, 2011, 1019]
    assert "assumes a true date" in table([2010, 2011, 1019]).notes[0]
    assert table([2010, 2011, 1019], keep_outliers=False).times.tolist() == [2010, 2011]


@pytest.mark.parametrize(
    "times",
    [[1961, 1962, 1984], [1850] * 20 + [1990], [*DECADE, 1995], [*DECADE, *range(1850, 1860)]],
)
def test_uneven_dates_are_no_mistake(times):
    corpus = table(times)
    assert (corpus.times.tolist(), corpus.notes) == (times, ())


@pytest.mark.parametrize("time", ["202403", 202403, "202403010000", "20240301000000"], ids=repr)
def test_a_month_without_a_dash_is_a_date_and_no_year(time):
    times = e2v.Corpus.from_texts(["a", "b"], [time, 1950]).times
    assert times == pytest.approx([2024 + 60 / 366, 1950], abs=1e-9)


def test_a_month_that_no_year_has_is_refused():
    with pytest.raises(e2v.InputError, match="“202413” is not a time"):
        e2v.Corpus.from_texts(["a", "b"], ["202403", "202413"])


@pytest.mark.parametrize("steps", [[202403, 202404], [20240301, 20240302]])
def test_plain_steps_stay_as_they_are(steps):
    assert table(steps, plain_steps=True).times.tolist() == steps


def test_one_note_names_the_files_that_were_not_utf_8():
    files = {f"{year}.txt": "un café".encode("cp1252") for year in DECADE} | {"2009.txt": "é"}
    corpus = zipped(files)
    assert corpus.words == ("un", "café", "é")
    [note] = corpus.notes
    assert all(words in note for words in ("“2010.txt” is not UTF-8", "2011.txt", "4 more"))
    assert zipped(files | {"2009.txt": "e"}, encoding="cp1252").notes == ()


def test_a_terminals_colour_codes_do_not_join_words():
    assert zipped({"1990.txt": "\x1b[32mgreen\x1b[0m"}).words == ("green",)


def test_a_table_that_was_not_utf_8_says_so():
    corpus = e2v.read_corpus(Source("t.csv", "year,text\n1990,café\n2000,thé".encode("cp1252")))
    assert "not UTF-8" in corpus.notes[0]


@pytest.mark.parametrize("text", ["one, two three", "один два три", "one,two;three"])
@pytest.mark.parametrize(
    "read",
    [
        lambda texts: e2v.Corpus.from_texts(texts, DECADE),
        lambda texts: e2v.read_corpus(pd.DataFrame({"year": DECADE, "text": texts})),
        lambda texts: zipped({f"{y}.txt": text for y, text in zip(DECADE, texts, strict=True)}),
    ],
    ids=["texts", "table", "zip"],
)
def test_one_word_too_many_is_refused_before_any_is_made(monkeypatch, read, text):
    monkeypatch.setattr(limits, "WORDS", 30)
    assert len(read([text] * 10).codes) == 30
    monkeypatch.setattr(corpus_module, "tokenise", pytest.fail)
    with pytest.raises(e2v.InputError, match="31 words or more, and the limit is 30"):
        read([text] * 9 + [f"{text} more"])


@given(st.lists(st.text("aÉИ4 \n.-'\u0301\u200d中", max_size=20), min_size=1, max_size=4))
def test_texts_in_pieces_have_the_same_words_and_are_never_overcounted(texts):
    texts = ["a", *texts]
    words = [word for text in texts for word in tokenise(text)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus_module, "_PIECE", 3)
        patch.setattr(limits, "WORDS", len(words))
        WordCounter().add(texts)
        corpus = e2v.Corpus.from_texts(texts, np.zeros(len(texts)))
    assert [corpus.words[code] for code in corpus.codes] == words


@pytest.mark.parametrize("wrap", [str, lambda word: [word]], ids=["text", "tokens"])
def test_an_enormous_word_is_refused(wrap):
    with pytest.raises(e2v.InputError, match=f"A word has .* limit is {limits.NAME_LENGTH:,}"):
        e2v.Corpus.from_texts([wrap("a" * (limits.NAME_LENGTH + 1))], [1990])
