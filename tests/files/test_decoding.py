"""Bytes become text in one place, which says when they were not UTF-8."""

import json

import pytest

import e2v_core as e2v
from tests.files.test_event_logs import read

GERMAN = "case,event\n1,Prüfung\n1,Büro\n"
RECORDS = [{"case": 1, "event": "Prüfung"}, {"case": 1, "event": "Büro"}]
TEXTS = {
    "log.csv": GERMAN,
    "log.txt": "Prüfung Büro\n",
    "log.json": json.dumps(RECORDS, ensure_ascii=False),
}


def about_encoding(log):
    return [note for note in log.notes if "UTF-8" in note]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("encoding", ["Windows-1252", "UTF-16"])
def test_text_that_was_not_utf_8_says_so(name, encoding):
    log = read(TEXTS[name].encode(encoding), name)
    assert log.sequences == [["Prüfung", "Büro"]]
    [note] = about_encoding(log)
    assert f"read as {encoding}, as in “Prüfung”" in note and "option “encoding”" in note


def test_utf_8_and_a_named_encoding_need_no_note():
    assert not about_encoding(read(GERMAN.encode("utf-8-sig")))
    assert not about_encoding(read(GERMAN.encode("cp1252"), encoding="cp1252"))


def test_a_cut_letter_is_shown_and_naming_utf_8_keeps_the_other_letters():
    content = GERMAN.encode() + b"1,sch\xc3\n"
    assert "as in “PrÃ¼fung”" in about_encoding(read(content))[0]
    log = read(content, encoding="utf-8")
    assert log.sequences == [["Prüfung", "Büro", "sch\ufffd"]]
    assert "1 damaged letter, first on line 4" in log.notes[0]


def test_a_named_encoding_that_damages_most_letters_is_refused():
    with pytest.raises(e2v.InputError, match="not utf-8 text, as line 2 shows"):
        read(GERMAN.encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("end", ["\0", "\0" * 512, "\x1a", "\0\r\n"], ids=len)
def test_marks_at_the_end_of_a_file_are_no_data(name, end):
    assert read(TEXTS[name] + end, name).sequences == [["Prüfung", "Büro"]]


def test_a_nul_may_end_a_cell_but_not_stand_in_one():
    assert read("case,event\n1\0,a\0\0\n1,b\0\n").sequences == [["a", "b"]]
    with pytest.raises(e2v.InputError, match="binary"):
        read("case,event\n1,a\0b\n1,c\n")
