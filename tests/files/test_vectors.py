import gzip
import io
import json
import pickle
import tracemalloc
from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core import limits
from e2v_core.files import exports
from e2v_core.files.report import Report
from e2v_core.files.sources import Source
from e2v_core.files.vectors import matrix, vectors_in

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
    assert np.allclose(found.vectors, expected.vectors, rtol=1e-6)


def written(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def npy(array):
    return written(np.save, array)


def word2vec_binary(end=b"\n", names=NAMES):
    names = [name if isinstance(name, bytes) else name.encode() for name in names]
    rows = zip(names, SPACE.vectors.astype("<f4"), strict=True)
    return b"7 4\n" + b"".join(name + b" " + vector.tobytes() + end for name, vector in rows)


def in_cells(spell, name="word"):
    return pd.DataFrame({name: NAMES, "embedding": [spell(vector) for vector in SPACE.vectors]})


def read(*files):
    """Each is a name and its content."""
    report = Report()
    space = vectors_in([source(content, name) for name, content in files], report)
    return space, " ".join(report.notes)


def joined(separator, form="{}"):
    return lambda vector: form.format(separator.join(map(str, vector)))


NAMED = TABLE.add_prefix("d").reset_index(names="word")
LISTS = in_cells(np.ndarray.tolist)
LINES = "\n".join(NAMES)
CONFIG = 'embeddings {{\n tensor_name: "e"\n metadata_path: "{0}metadata.tsv"\n {1}\n}}\n'
TENSORBOARD = {
    "runs/a/projector_config.pbtxt": CONFIG.format(
        "00000/default/", 'tensor_path: "00000/default/tensors.tsv"'
    ),
    "runs/a/events.out.tfevents.1.host": "\0\1",
    "runs/a/00000/default/sprite.png": "\0\1",
    "runs/a/00000/default/tensors.tsv": PROJECTOR["vectors.tsv"],
    "runs/a/00000/default/metadata.tsv": LINES,
}
RAW = {"e.bytes": SPACE.vectors.astype("<f4").tobytes(), "metadata.tsv": LINES}
STANDALONE = {"tensorShape": [7, 4], "tensorPath": "data/e.bytes", "metadataPath": "metadata.tsv"}
SHAPED = r'tensor_shape: 7 tensor_shape: 4 tensor_path: "C:\\logs\\e.bytes"'

SAVED = {
    "word2vec.bin": word2vec_binary(),
    "no-line-breaks.bin": word2vec_binary(b""),
    "word2vec.bin.gz": gzip.compress(word2vec_binary()),
    "binary.w2v": word2vec_binary(),
    "text.bin": WORD2VEC,
    "text.model": WORD2VEC,
    "arrays.npz": written(np.savez_compressed, np.array(NAMES), SPACE.vectors),
    "array.zip": exports.zipped({"x.npy": npy(SPACE.vectors), "y.txt": LINES, "README": "Ours"}),
    "fortran.zip": exports.zipped({"x.npy": npy(np.asfortranarray(SPACE.vectors)), "y": LINES}),
    "columns.parquet": NAMED.to_parquet(),
    "index.parquet": TABLE.add_prefix("d").to_parquet(),
    "named-index.parquet": LISTS.set_index("word").to_parquet(),
    "lists.parquet": LISTS.to_parquet(row_group_size=3),
    "categories.parquet": LISTS.astype({"word": "category"}).to_parquet(),
    "lists-as-text.parquet": in_cells(str).to_parquet(),
    "json-style.csv": LISTS.to_csv(),
    "no-header-lists.csv": LISTS.to_csv(header=False, index=False),
    "list-first.csv": LISTS[["embedding", "word"]].to_csv(index=False),
    "lists.tsv": LISTS.to_csv(sep="\t", index=False),
    "no-header-lists.tsv": LISTS.to_csv(sep="\t", header=False, index=False),
    "numpy-style.csv": in_cells(str).to_csv(index=False),
    "numpy-wrapped.csv": in_cells(lambda v: np.array2string(v, 20), "text").to_csv(),
    "numpy-repr.csv": in_cells(lambda v: repr(v.astype("f4"))).to_csv(),
    "numpy-scalars.csv": in_cells(lambda v: str(list(v))).to_csv(),
    "tensors.csv": in_cells(lambda v: str(torch.tensor(v))).to_csv(),
    "pgvector.csv": in_cells(joined(",", "[{}]")).to_csv(index=False),
    "postgres.csv": in_cells(joined(",", "{{{}}}")).to_csv(index=False),
    "spaced-cell.csv": in_cells(joined(" ")).to_csv(index=False),
    "commas-in-cell.csv": in_cells(joined(",")).to_csv(index=False),
    "commas-in-cell.tsv": in_cells(joined(",")).to_csv(sep="\t", header=False, index=False),
    "records.jsonl": LISTS.to_json(orient="records", lines=True),
    "records.json": LISTS.to_json(orient="records", indent=1),
    "by-name.json": json.dumps(dict(LISTS.to_numpy())),
    "two-lists.json": json.dumps(LISTS.to_dict("list")),
    "years.csv": TABLE.rename(columns=lambda n: 1990 + 10 * n).to_csv(index_label="city"),
    "workbook.xlsx": written(NAMED.replace("=x", "'=x").to_excel, index=False),
    "name-last.csv": NAMED[["d0", "d1", "d2", "d3", "word"]].to_csv(),
    "numbered-name-last.csv": TABLE.assign(term=NAMES).to_csv(index=False),
    "no-header-name-last.csv": TABLE.assign(n=NAMES).to_csv(header=False, index=False),
    "reversed.csv": NAMED.assign(**{"": range(7)}).iloc[:, [0, 4, 3, 2, 1, 5]].to_csv(index=False),
    "dotted.parquet": TABLE.add_prefix("emb.").to_parquet(),
    "two-lines.csv": NAMED.assign(remark="one\ntwo").to_csv(),
    "r.txt": "V1 V2 V3 V4\n" + GLOVE,
    "name-last.txt": "\n".join(f"{joined(' ')(SPACE[name])} {name}" for name in NAMES),
    "tensorboard.zip": exports.zipped(TENSORBOARD),
    "no-config.zip": exports.zipped(dict(list(TENSORBOARD.items())[1:])),
    "backslashes.zip": exports.zipped({k.replace("/", "\\"): v for k, v in TENSORBOARD.items()}),
    "bytes.zip": exports.zipped(RAW | {"projector_config.pbtxt": CONFIG.format("", SHAPED)}),
    "standalone.zip": exports.zipped(
        RAW | {"projector_config.json": json.dumps({"embeddings": [STANDALONE]})}
    ),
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
    "german.csv": TABLE.add_prefix("d").to_csv(sep=";", decimal=","),
    "empty-column.csv": TABLE.reset_index()
    .assign(e="")[["index", "e", *TABLE]]
    .to_csv(index=False),
    "typeset.txt": normalize("NFD", GLOVE).replace("-", "−"),
    "projector.zip": exports.zipped(PROJECTOR),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_space(name):
    space, notes = read((name, SAVED[name]))
    assert_same(space)
    assert not notes


COUNTS = [900, 800, 700, 70, 60, 5, 5]
NOTED = {
    "title.csv": ("My vectors\n\n" + TABLE.to_csv(index_label="Term"), "Skipped 1 line"),
    "windows.csv": (NAMED.to_csv(sep=";", decimal=",").encode("cp1252"), "not UTF-8"),
    "utf-16.tsv": (GLOVE.replace(" ", "\t").encode("utf-16"), "UTF-16"),
    "count.csv": (NAMED.assign(count=COUNTS).to_csv(), "Left “count” out"),
    "share.csv": (NAMED.assign(share=0.25).to_csv(), "Left “share” out"),
    "id.csv": (NAMED.set_axis(pd.Index(COUNTS, name="id")).to_csv(), "Left “id” out"),
    "lettered.csv": (
        NAMED.set_axis(["word", *"wxyz"], axis=1).assign(Frequency=0.01, uses=COUNTS).to_csv(),
        "Left “Frequency” and “uses” out",
    ),
    "no-header.csv": (NAMED.assign(n=COUNTS).to_csv(header=False), "Left column 7 out"),
    "counts.txt": (
        "\n".join(line.replace(" ", f" {90 - n} ", 1) for n, line in enumerate(GLOVE.splitlines())),
        "Left column 2 out",
    ),
    "count.parquet": (NAMED.assign(count=COUNTS).to_parquet(), "Left “count” out"),
    "count.jsonl": (LISTS.assign(n=COUNTS).to_json(orient="records", lines=True), "“n” out"),
    "two-texts.csv": (
        NAMED.rename(columns={"word": "mot"}).assign(kind="noun").to_csv(),
        "names come from “mot”",
    ),
    "total.csv": (pd.concat([TABLE, TABLE.sum().to_frame("Total").T]).to_csv(), "sum of the"),
    "more-arrays.npz": (written(np.savez, v=SPACE.vectors, w=NAMES, n=COUNTS), "“n.npy”"),
    "steps.zip": (
        exports.zipped(
            {"1/tensors.tsv": "1\t2", "1/metadata.tsv": "a"}
            | {"2/tensors.tsv": PROJECTOR["vectors.tsv"], "2/metadata.tsv": LINES}
        ),
        "Read “2/tensors.tsv”, and left out 1 other set",
    ),
}


@pytest.mark.parametrize("name", NOTED)
def test_what_is_left_out_or_guessed_is_noted(name):
    content, words = NOTED[name]
    space, notes = read((name, content))
    assert_same(space)
    assert words in notes


def test_whole_numbers_of_the_usual_size_stay_a_dimension():
    space, notes = read(("few.txt", "king 1 0.9 0.1\nqueen 1 0.1 0.9\nman 0 0.9 0.1"))
    assert (space["king"].tolist(), notes) == ([1, 0.9, 0.1], "")
    space, notes = read(("many.txt", "".join(f"w{n} 0.5 1.{n}5 {n % 2}\n" for n in range(12))))
    assert space["w1"].tolist() == [0.5, 1.15, 1]
    assert "column 4 as a dimension" in notes


@pytest.mark.parametrize(
    "text", ["17 0.5 1.5\n4 2.5 3", "2 2\n17 0.5 1.5\n4 2.5 3", "id,x,y\n17,0.5,1.5\n4,2.5,3"]
)
def test_numbers_may_be_names(text):
    assert_same(read(("nodes.emb", text))[0], e2v.Space(("17", "4"), [[0.5, 1.5], [2.5, 3]]))


@pytest.mark.parametrize(
    "file",
    [
        ("x.npy", npy(SPACE.vectors)),
        ("batches.npy", npy(SPACE.vectors[:, None].astype(">f4"))),
        ("x.csv", NAMED.drop(columns="word").assign(count=COUNTS).to_csv(index=False)),
        ("x.parquet", LISTS[["embedding"]].to_parquet()),
    ],
    ids=lambda file: file[0],
)
def test_vectors_with_no_names_are_numbered(file):
    space, notes = read(file)
    assert_same(space, e2v.Space(tuple("0123456"), SPACE.vectors))
    assert "numbered from 0" in notes


@pytest.mark.parametrize(
    "names",
    [
        ("a.txt", LINES),
        ("a.npy", npy(NAMES)),
        ("a.csv", pd.Series(NAMES).to_csv(index=False)),
        ("a.csv", NAMED[["word"]].assign(count=COUNTS).to_csv()),
        ("a.json", json.dumps(NAMES)),
        ("vocab.json", json.dumps(dict(sorted(zip(NAMES, range(7), strict=True))))),
        ("a.parquet", NAMED[["word"]].to_parquet()),
        ("vocab.csv", NAMED[["word"]].sort_values("word").to_csv(index_label="index")),
        ("ids.tsv", "".join(sorted(f"{name}\t{row}\n" for row, name in enumerate(NAMES, 1)))),
        ("vocab.txt", "".join(f"{name} {n}\n" for name, n in zip(NAMES, COUNTS, strict=True))),
        ("metadata.tsv", "id\tword\n" + "".join(f"{6 - n}\t{w}\n" for n, w in enumerate(NAMES))),
    ],
    ids=lambda file: file[0],
)
def test_names_in_a_file_of_their_own(names):
    vectors = "words.npy", npy(SPACE.vectors)
    assert_same(read(vectors, names)[0])
    assert_same(read(names, vectors)[0])


def test_tensorboards_folder_and_its_files_loose(tmp_path):
    for path, content in TENSORBOARD.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(content, "utf-8")
    assert_same(e2v.read_vectors(tmp_path))
    assert_same(read(*((path.rpartition("/")[2], text) for path, text in TENSORBOARD.items()))[0])


@pytest.mark.parametrize("labels", ["cat\ndog\ncat\ncat_2", "0\n1\n0\n0_2"])
def test_class_labels_keep_every_row(labels):
    space, notes = read(("labels.tsv", labels), ("x.tsv", "1\t2\n3\t4\n5\t6\n7\t8"))
    one, other, _, taken = labels.split()
    assert_same(space, e2v.Space((one, other, f"{one}_3", taken), [[1, 2], [3, 4], [5, 6], [7, 8]]))
    assert f"the second “{one}” is “{one}_3”" in notes


def test_one_cut_letter_is_noted():
    space, notes = read(("w.bin", word2vec_binary(names=[b"na\xc3", *NAMES[1:]])))
    assert space.names == ("na\ufffd", *NAMES[1:])
    assert "UTF-8" in notes
    assert "UTF-8" in read(("w.txt", "café 1 2\n".encode() + b"na\xc3 3 4"))[1]


class Trap:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


@pytest.mark.parametrize(
    "file",
    [
        ("w.model", pickle.dumps(Trap())),
        ("w.kv", pickle.dumps(Trap(), 2)),
        ("w.npy", pickle.dumps(Trap())),
        ("w.pt", written(lambda file: torch.save(Trap(), file))),
        ("objects.npy", npy(np.array([Trap()]))),
        ("w.npz", written(np.savez, vectors=SPACE.vectors, names=np.array([Trap()]))),
        ("w.zip", exports.zipped({"w.kv": pickle.dumps(Trap()), "w.npy": npy(SPACE.vectors)})),
    ],
    ids=lambda file: file[0],
)
def test_nothing_is_unpickled(file):
    with pytest.raises(e2v.InputError, match=r"pickle.* numpy\."):
        read(file)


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
        (source("w,d0,d1,d2\na,(0.5),1,2\nb,(1.5),3,4"), "Line 2 .* is not a number"),
        (source(",,,\n"), "holds no vectors"),
        (source("name,0,1,2\n"), "no vectors under it"),
        (source(b"2 2\na \0\0\x80?\0\0\0@", "vectors.bin"), "word2vec text or CSV"),
        (source(b"2 2\na \0\0\x80?\0\0\0@"), "binary|not UTF-8"),
        (source(word2vec_binary() + b"more", "w.bin"), "size does not fit"),
        (source(b"\xba\x16\x4f\x2f\0", "w.bin"), "fastText"),
        (source(b"\0\1\2", "w.bin"), "not in word2vec's format"),
        (source(npy(SPACE.vectors)[:-8], "w.npy"), "cut short"),
        (source(npy(np.ones(4)), "w.npy"), "two axes"),
        (source(npy([[1, 2], [3, np.nan]]), "w.npy"), "Vector 2 .* nan"),
        (source(RAW["e.bytes"], "e.bytes"), "projector_config"),
        (source(exports.zipped({"projector_config.pbtxt": CONFIG}), "w.zip"), "checkpoint"),
        (source('w,v\na,"[1, 2]"\nb,"[1, 2, 3]"\nc,"[1, 2]"'), "Row 3 .* 3 numbers"),
        (source("w,v\na,[0.1 0.2 ... 0.3]\nb,[0.1 0.2 ... 0.3]"), "Row 2 .* cut short"),
        (source(in_cells(list).shift().to_parquet(), "w.parquet"), "Row 1 .* 0 numbers"),
        (source(exports.zipped(dict.fromkeys("ab", GLOVE)), "two.zip"), "both hold vectors"),
        (source(exports.zipped(dict.fromkeys("abc", GLOVE)), "all.zip"), "3 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_bad_files_get_their_cause(file, words):
    with pytest.raises(e2v.InputError, match=words):
        e2v.read_vectors(file)


def test_names_of_several_words_and_names_that_repeat():
    with pytest.warns(UserWarning, match="second “a” is “a_2”"):
        space = e2v.read_vectors(source("a 1 2\n. . . 3 4\na 5 6\nb 7 8"))
    assert_same(space, e2v.Space(("a", ". . .", "a_2", "b"), [[1, 2], [3, 4], [5, 6], [7, 8]]))


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [("VECTORS", 6, "7 (vectors|names)"), ("VECTOR_NUMBERS", 27, "28 numbers")],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, name, limit, most, words):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(e2v.InputError, match=f"{words}, and the limit is {most}"):
        read((name, SAVED[name]))


LONG = "a" * (limits.NAME_LENGTH + 1)
HUGE = {"descr": "<f4", "fortran_order": False, "shape": (400_000, 300)}


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ([("w.bin", b"3000000 300\na \0\0")], limits.VECTORS),
        ([("w.npy", written(np.lib.format.write_array_header_1_0, HUGE))], limits.VECTOR_NUMBERS),
        ([("w.txt", f"{LONG * 200} 1 2")], limits.NAME_LENGTH),
        ([("w.csv", f"1.5,2,{LONG}")], limits.NAME_LENGTH),
        ([("w.bin", word2vec_binary(names=[LONG, *NAMES[1:]]))], limits.NAME_LENGTH),
        ([("w.npy", npy([[1, 2]])), ("names.txt", LONG * 200)], limits.NAME_LENGTH),
    ],
    ids=lambda value: value[-1][0] if isinstance(value, list) else "",
)
def test_a_header_or_a_name_past_a_limit_is_refused(files, limit):
    with pytest.raises(e2v.InputError, match=f"the limit is {limit:,}"):
        read(*files)


@pytest.mark.parametrize("line", ["a" + " 0" * 99, 'a,"[' + "0.5, " * 99 + '0]"'], ids=len)
def test_too_many_numbers_are_refused_before_the_text_is_decoded(monkeypatch, line):
    monkeypatch.setattr(limits, "VECTOR_NUMBERS", 1_000)
    monkeypatch.setattr(matrix, "_CHUNK", 10_000)
    file = source(f"{line}\n" * 20_000)
    tracemalloc.start()
    with pytest.raises(e2v.InputError, match="the limit is 1,000"):
        vectors_in([file], Report())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(file.data) / 10


def test_a_number_that_sticks_to_its_name_is_noted():
    assert "ends in a number" in read(("w.txt", "up 0.1,0.2,0.3\ndown 0.4,0.5,0.6"))[1]


def test_word2vec_may_hold_one_vector():
    assert read(("w.txt", "1 2\nking 1 2"))[0]["king"].tolist() == [1, 2]


def test_a_first_row_that_could_be_a_header_is_never_dropped_in_silence():
    assert "could be a vector" in read(("w.csv", "up,0,1\nleft,0.5,0.5"))[1]
    assert read(("names.txt", "a\nb"), ("w.tsv", "0\t1\n0.5\t0.5"))[0]["a"].tolist() == [0, 1]


@pytest.mark.gensim
@pytest.mark.parametrize("binary", [False, True])
def test_what_gensim_writes_is_read(tmp_path, binary):
    from gensim.models import KeyedVectors

    theirs = KeyedVectors(4)
    theirs.add_vectors(NAMES, SPACE.vectors)
    theirs.save_word2vec_format(tmp_path / "w.txt", binary=binary)
    found = e2v.read_vectors(tmp_path / "w.txt")
    assert found.names == tuple(theirs.index_to_key)
    assert np.allclose(found.vectors, theirs.vectors)
