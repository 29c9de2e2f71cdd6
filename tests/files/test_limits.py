"""A file that passes a limit is refused, before its cells are built."""

import pytest

import e2v_core as e2v
from e2v_core import limits
from tests.files.test_event_logs import read

LONG = "x" * (limits.NAME_LENGTH + 1)


@pytest.mark.parametrize(
    ("content", "name", "kind"),
    [
        ("case,event\n1,a\n1,{}\n", "log.csv", "event's name"),
        ("case,event\n1,a\n1,b\n{},a\n", "log.csv", "case's id"),
        ("case,event,{}\n1,a,x\n1,b,x\n", "log.csv", "column's name"),
        ("id,t1,t2\n1,a,b\n2,b,{}\n", "log.csv", "event's name"),
        ("id,path\n1,a>b\n2,b>{}\n", "log.csv", "event's name"),
        ("a b\nb {}\n", "log.txt", "event's name"),
    ],
)
def test_too_long_a_name_is_refused_and_only_its_start_is_quoted(content, name, kind):
    with pytest.raises(e2v.InputError, match=f"{kind} has 10,001 .* limit is 10,000") as refusal:
        read(content.format(LONG), name)
    assert len(str(refusal.value)) < 200
    assert read(content.format(LONG[1:]), name)
