import gzip
from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core import limits
from e2v_core.files import exports
from e2v_core.files.report import Report
from e2v_core.files.sources import Source
from e2v_core.files.vectors import vectors_in

NAMES = ("the", ",", "007", "NA", "café", "=x", '"')
SPACE = e2v.Space(NAMES, np.random.default_rng(0).normal(size=(len(NAMES), 4)).round(4))
TABLE = pd.DataFrame(SPACE.vectors, NAMES)
WORD2VEC = exports.word2vec_text(SPACE)
GLOVE = WORD2VEC.partition("\n")[2]
PROJECTOR = exports.projector_files(SPACE)


def source(content, name="vectors.txt"):
    return Source(name, content if isinstance(content, bytes) else content.encode())


def assert_same(found, expected=SPACE):
    assert found.names == expected.names
    assert np.allclose(found.vectors, expected.vectors, rtol=1e-8)


SAVED = {
    "word2vec.txt": WORD2VEC,
    "trailing-spaces.vec": WORD2VEC.replace("\n", " \r\n"),
    "glove.txt": GLOVE,
    "blank-lines.txt": "\n" + GLOVE.replace("\n", "\n\n"),
    "glove.txt.gz": gzip.compress(GLOVE.encode()),
    "glove.zip": exports.zipped({"glove.txt": GLOVE}),
    "ours.csv": exports.vectors_csv(SPACE).encode("utf-8-sig"),
    "pandas.csv": TABLE.to_csv(),
    "no-header.csv": TABLE.to_csv(header=False),
    "row-numbers.csv": TABLE.reset_index(names="word").to_csv(),
    "title.csv": "My vectors\n\n" + TABLE.to_csv(index_label="Term"),
    "german.csv": TABLE.add_prefix("d").to_csv(sep=";", decimal=",").encode("cp1252"),
    "empty-column.csv": TABLE.reset_index()
    .assign(e="")[["index", "e", *TABLE]]
    .to_csv(index=False),
    "typeset.txt": normalize("NFD", GLOVE).replace("-", "−"),
    "utf-16.tsv": GLOVE.replace(" ", "\t").encode("utf-16"),
    "projector.zip": exports.zipped(PROJECTOR),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_space(name):
    assert_same(e2v.read_vectors(source(SAVED[name], name)))


def test_the_projectors_two_files(tmp_path):
    for name, content in PROJECTOR.items():
        (tmp_path / name).write_text(content, "utf-8")
    vectors, names = (source(content, name) for name, content in PROJECTOR.items())
    columns = "Count\tWord\n" + "".join(f"{n}\t{name}\n" for n, name in enumerate(NAMES))
    assert_same(e2v.read_vectors(tmp_path))
    assert_same(e2v.read_vectors(tmp_path / "vectors.tsv"))
    assert_same(e2v.read_vectors(vectors, source(columns)))
    assert_same(vectors_in([names, vectors], Report()))
    assert_same(vectors_in([vectors, names], Report()))
    with pytest.raises(e2v.InputError, match="numbers but no names"):
        e2v.read_vectors(vectors)
    with pytest.raises(e2v.InputError, match="2 lines of names, but there are 7 vectors"):
        e2v.read_vectors(vectors, source("a\nb\n"))


@given(
    st.lists(st.text("ab7é=;,' ", min_size=1).map(str.strip).filter(bool), min_size=2, unique=True),
    st.integers(2, 6),
)
def test_what_we_export_comes_back(names, dimension):
    space = e2v.Space(names, np.random.default_rng(0).normal(size=(len(names), dimension)))
    assert_same(e2v.read_vectors(source(exports.vectors_csv(space))), space)
    archive = exports.zipped(exports.projector_files(space))
    assert_same(e2v.read_vectors(source(archive, "projector.zip")), space)


@pytest.mark.parametrize("line", [1, 2, 7])
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda fields: fields[:-1], "3 numbers, and the others have 4"),
        (lambda fields: fields[:2], "1 number, and the others have 4"),
        (lambda fields: [*fields, "0.5"], "5 numbers"),
        (lambda fields: fields * 2, "numbers, and the others have 4"),
        (lambda fields: [*fields[:2], "0.1x", *fields[3:]], "“0.1x” is not a number"),
        (lambda fields: [*fields[:-1], "nan"], "“nan” is not a number"),
        (lambda fields: [*fields[:-1], "1e99"], "“1e99” is too large"),
    ],
)
@pytest.mark.parametrize(("separator", "header"), [(" ", ""), (" ", "7 4\n"), (";", "w;a;b;c;d\n")])
def test_a_damaged_line_is_named(line, damage, words, separator, header):
    rows = [[f"w{row}", *map(str, vector)] for row, vector in enumerate(SPACE.vectors)]
    rows[line - 1] = damage(rows[line - 1])
    text = header + "\n".join(map(separator.join, rows))
    with pytest.raises(e2v.InputError, match=f"^Line {line + bool(header)} of .*{words}"):
        e2v.read_vectors(source(text))


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (source(WORD2VEC.rsplit("\n", 3)[0]), "promises 7 vectors .* ends at line 6 and has 5"),
        (source("case,event\n1,a\n1,b\n"), "holds no vectors"),
        (source("0.5,a,1.5,2\n0.1,b,3.5,4\n"), "Line 1 .* among its numbers"),
        (source('"a\nb",1.5,2\nc,3.5,4\nd,1,2\n'), "Line 1 "),
        (source(",,,\n"), "holds no vectors"),
        (source("name,0,1,2\n"), "no vectors under it"),
        (source(b"2 2\na \0\0\x80?\0\0\0@", "vectors.bin"), "word2vec text or CSV"),
        (source(b"2 2\na \0\0\x80?\0\0\0@"), "binary|not UTF-8"),
        (source(exports.zipped(dict.fromkeys("abc", GLOVE)), "all.zip"), "3 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_bad_files_get_their_cause(file, words):
    with pytest.raises(e2v.InputError, match=words):
        e2v.read_vectors(file)


def test_names_of_several_words_and_names_that_repeat():
    with pytest.warns(UserWarning, match="first “a” at line 3"):
        space = e2v.read_vectors(source("a 1 2\n. . . 3 4\na 5 6\nb 7 8"))
    assert_same(space, e2v.Space(("a", ". . .", "b"), [[1, 2], [3, 4], [7, 8]]))


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "VECTORS", 6)
    with pytest.raises(e2v.InputError, match="7 vectors, and the limit is 6"):
        e2v.read_vectors(source(GLOVE))


@pytest.mark.gensim
def test_what_gensim_writes_is_read(tmp_path):
    from gensim.models import KeyedVectors

    theirs = KeyedVectors(4)
    theirs.add_vectors(NAMES, SPACE.vectors)
    theirs.save_word2vec_format(tmp_path / "w.txt")
    found = e2v.read_vectors(tmp_path / "w.txt")
    assert found.names == tuple(theirs.index_to_key)
    assert np.allclose(found.vectors, theirs.vectors)
