import errno
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pandas as pd
import pytest

from e2v_core.cli import claims, main, training
from e2v_core.cli.flags import LogFlags, TextFlags
from e2v_core.files.logs.options import ReadOptions
from e2v_core.files.texts.options import TextReadOptions
from e2v_core.resources import DATA_FOLDER

SAMPLES = DATA_FOLDER / "samples"
MODEL = Path(__file__).parent / "files/fixtures/events-v1.e2v"


@pytest.fixture
def e2v(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["e2v", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed
        return (
            printed.err
            if status
            else json.loads(printed.out)
            if "--json" in arguments
            else printed.out
        )

    return run


def test_help_loads_nothing_heavy():
    commands = ["", "app", "inspect", "train", "analogy", "drift", "export", "claims", "site"]
    script = (
        "from e2v_core.cli import cli\n"
        f"for command in {commands}: cli([*command.split(), '--help'], standalone_mode=False)"
    )
    line = [sys.executable, "-X", "importtime", "-c", script]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    assert done.stdout.count("Usage:") == len(commands)
    assert not any(heavy in done.stderr for heavy in ("torch", "pandas", "streamlit"))


@pytest.mark.parametrize(
    ("flags", "options"), [(LogFlags, ReadOptions), (TextFlags, TextReadOptions)]
)
def test_each_option_of_a_reader_is_a_flag(flags, options):
    assert vars(flags()) == vars(options())


def test_train_takes_the_number_of_candidates(e2v):
    e2v("train", SAMPLES / "long.csv", "-o", "m.e2v", "--candidates", 4, "--epochs", 1)
    assert e2v("inspect", "m.e2v", "--json")["config"]["candidates"] == 4


def test_from_a_log_to_answers_and_exports(e2v):
    assert e2v("inspect", SAMPLES / "long.csv", "--json")["read_as"]["time"] == "time"
    assert "Cases: 40" in e2v("inspect", SAMPLES / "wide.csv")
    trained = e2v("train", SAMPLES / "long.csv", "-o", "m.e2v", "--with-data", "--json")
    assert trained["loss"] < trained["baselines"]["Counting events"]
    assert e2v("inspect", "m.e2v", "--json")["has_data"]
    judged = e2v("analogy", "m.e2v", "pay : payment failed :: ship = cancel", "--json")
    assert "random question" in judged["verdict"] or "never shaped" in judged["verdict"]
    ranked = [row["name"] for row in judged["answers"]]
    assert judged["rank of the guess"] == ranked.index("cancel") + 1
    answers = e2v("analogy", "m.e2v", "payment failed - pay + ship", "--top", 2, "--json")[
        "answers"
    ]
    assert answers[0]["score"] >= answers[1]["score"]
    for kind, rows in ("csv", 9), ("states", 40), ("layout", 40), ("cases", 40):
        written = e2v("export", "m.e2v", "--format", kind, "--json")["wrote"][0]
        assert len(pd.read_csv(written)) == rows
    assert "metadata.tsv" in e2v("export", "m.e2v", "--format", "projector")


def test_claims_writes_a_report(e2v, tmp_path):
    found = e2v("claims", "--only", "alignment", "--seeds", 1, "--json")
    verdict = found["verdicts"][0]["Our defaults"]
    assert f"likely successors align | {verdict} |" in (tmp_path / "claims.md").read_text()


def test_from_texts_to_changes(e2v):
    assert (
        e2v("drift", SAMPLES / "texts.csv", "-o", "d.e2v", "--json")["changes"][0]["word"]
        == "mouse"
    )
    first = [
        e2v("analogy", "d.e2v", "mouse", "--at", at, "--json")["answers"][0]["name"]
        for at in (1960, 2020)
    ]
    assert first[0] in ("hen", "goat")
    assert first[1] in ("keyboard", "printer")
    assert "--with-data" in e2v("export", "d.e2v", "--format", "states", status=2)


def test_drift_prints_calendar_dates_and_how_many_shifts_chance_gives(e2v, tmp_path):
    texts = pd.read_csv(SAMPLES / "texts.csv")
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(texts.pop("year") - 1960, "D")
    texts.assign(date=days).to_csv(tmp_path / "days.csv", index=False)
    printed = e2v("drift", "days.csv", "-o", "d.e2v")
    assert re.search(r"mouse .*( 2020-0[12]-\d\d){3}", printed)
    assert re.search(r"Words with a shift: \d+\nExpected by chance: 0.2\n", printed)
    assert "level" not in printed
    facts = e2v("drift", "days.csv", "-o", "d.e2v", "--json")
    assert 2020 < facts["changes"][0]["likeliest"] < 2020.2
    assert facts["changes"][0]["score"] > facts["chance_level"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["inspect", "absent.csv"], "No such file"),
        (["analogy", SAMPLES / "long.csv", "a"], "not an .e2v"),
        (["train", SAMPLES / "long.csv", "-o", "absent/m.e2v"], "does not exist"),
        (["train", SAMPLES / "long.csv", "-o", "m.e2v", "--memory", "long"], "memory must be"),
    ],
)
def test_bad_input_is_a_message_and_status_2(e2v, arguments, cause):
    assert cause in e2v(*arguments, status=2)


@pytest.fixture
def no_work(monkeypatch):
    for module in training, claims:
        monkeypatch.setattr(module, "with_bar", lambda *_: pytest.fail("the work was begun"))


@pytest.mark.parametrize(
    "command", [["train", SAMPLES / "long.csv"], ["drift", SAMPLES / "texts.csv"], ["claims"]]
)
def test_a_place_that_cannot_be_written_is_refused_before_the_work(
    e2v, no_work, command, tmp_path, monkeypatch
):
    assert "is a folder" in e2v(*command, "-o", tmp_path, status=2)
    assert "is a folder's name" in e2v(*command, "-o", "absent/", status=2)
    assert "Cannot write" in e2v(*command, "-o", "x" * 300, status=2)
    # The tests may run as a user whom no permission stops.
    refusal = Mock(side_effect=PermissionError(errno.EROFS, "Read-only file system"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refusal)
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        patch.setattr(tempfile, "TMP_MAX", 3)
        assert "Read-only file system" in e2v(*command, "-o", "new", status=2)
    # On Windows, tempfile would go on to try other names.
    assert [Path(call.args[0]).parent for call in refusal.call_args_list] == [tmp_path]


def test_the_projectors_files_need_a_folder(e2v, tmp_path):
    (tmp_path / "taken").write_text("mine")
    export = "export", MODEL, "--format", "projector", "-o"
    assert "needs a folder" in e2v(*export, "taken", status=2)
    assert "Cannot write" in e2v(*export, "x" * 300, status=2)
    assert (tmp_path / "taken").read_text() == "mine"
    assert e2v(*export, "folder/") == e2v(*export, "folder")
    assert "is a folder's name" in e2v("export", MODEL, "-o", "absent/", status=2)


def test_an_interrupted_save_leaves_no_file(e2v, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", Mock(side_effect=KeyboardInterrupt))
    e2v("train", SAMPLES / "long.csv", "-o", "m.e2v", "--epochs", 1, status=130)
    assert list(tmp_path.iterdir()) == []


def test_a_loss_that_cannot_be_measured_is_not_printed_as_nan(e2v, tmp_path):
    (tmp_path / "tiny.csv").write_text("case,event\n1,a\n1,b\n1,c\n")
    assert "Loss: not measured" in e2v("train", "tiny.csv", "-o", "m.e2v")


def test_the_command_names_a_close_reading_and_takes_every_reading_flag(e2v, tmp_path):
    rows = ["u,s1,a,x,10:00", "u,s1,b,y,10:01", "u,s2,b,x,15:00", "u,s2,a,x,15:01", "v,s3,a,y,9:00"]
    (tmp_path / "log.csv").write_text("\n".join(["user,session,event,page,time", *rows]))
    assert "assumes “session”, but it could be “user”" in e2v("inspect", "log.csv")
    flags = "--case", "user", "--event", "event", "--event", "page", "--gap", "3600"
    assert e2v("inspect", "log.csv", *flags, "--json")["first_cases"] == [
        "u #1: a (x) → b (y)",
        "u #2: b (x) → a (x)",
        "v #1: a (y)",
    ]
    trained = e2v("train", "log.csv", "-o", "m.e2v", *flags, "--json")
    assert "Split 2 cases into 3 at gaps of over 3600." in trained["notes"]


def test_inspect_tells_a_zipped_log_from_a_zip_of_texts(e2v):
    folder = Path(__file__).parent / "files/awkward"
    assert e2v("inspect", folder / "one_csv.zip", "--json")["events"] == 5
    assert e2v("inspect", folder / "serial_numbers.zip", "--json")["last"] == 2000
