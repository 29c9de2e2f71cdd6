"""What a header hints at, in points. They break ties between columns that could play a part."""

import re
from collections.abc import Iterable, Mapping, Sequence

from e2v_core.errors import unknown_name

CERTAIN = 6.0  # only what the column holds can outweigh it
LIKELY = 2.0
Hints = Mapping[str, float]

_ID = "(full|pseudo)?(id|uuid|key|no|nr|num|number|name|ref)?"
_PROCESS = "case|trace|session|patient|ticket|journey|incident|issue|application|instance"
_PERSON = (
    "user|customer|person|subject|visitor|client|student|member|employee|participant|"
    "respondent|individual|player|account|actor"
)
CASE: Hints = {
    "caseconceptname|case|caseid": CERTAIN,
    f"({_PROCESS}){_ID}|(order|sequence)(id|key|no|nr|number|name)?": 3.5,
    f"({_PERSON}){_ID}|(distinct|anonymous)id": 3.0,
    f"(encounter|visit|admission|hadm|stay){_ID}|id|[pu]id|.+({_PROCESS}|{_PERSON}){_ID}": LIKELY,
    ".+id": 1.0,
}
EVENT: Hints = {
    # The state that a change leaves, and who or what it involved.
    "from|(from|old|previous|prior)(value|status|state|stage)": -1.0,
    f"(provider|resource|author|agent|device|browser|{_PERSON})(id|name|type)?": -1.0,
    "age|amount|price|quantity|count|rating|score|duration": -1.0,
    "conceptname|(activity|event)(name|type)?|activity(id|code)": CERTAIN,
    "(action|task|state|status|page|item|verb)(name|type|id|code)?": 2.3,
    ".*(activity|action|event(name|type))|eventcode|description": LIKELY,
    ".*(code|type|name|label|class|category|state|status|stage|path|url|title)": 1.0,
    ".*concept(id)?|step|to|new.*": 1.0,
}
# Coarsest first, as they break ties in time.
STEPS = (
    "year|yr",
    "quarter|term|semester",
    "month",
    "week",
    "day",
    "hour",
    "minute",
    "second",
    "(event|hit|spell|visit)?(step|position|pos|seq|sequence|order|wave|period|rank|index|spell)"
    "(no|nr|num|number|index)?|t",
)
ELAPSED = ".*elapsed.*"  # since the case began, or only during the event
TIME: Hints = {
    ".*(birth|duration|spent|length|previous|expir|due|scraped|retrieved).*|dob": -3.0,
    "(last)?(updated|modified|exported|loaded)(at|on|date|time)?": -0.5,
    ELAPSED: 0.0,
    "timetimestamp|(complete|end|event)?(timestamp|time|datetime)": 3.2,
    ".*timestamp.*|(event|start|begin)?(date|time)|start|begin|from|created(at|on|utc)?|when|ts": 3,
    "|".join([*STEPS, "age", "(start|begin)(year|age|month|day)|(year|age)(start|begin)"]): 2.6,
    ".*(date|time|year|published|created).*|end|stop|to": LIKELY,
    ".*(start(ed)?|beg[au]n|checkin)(at|on)?": LIKELY,
}
STARTS = ".*(start|beg[iau]n|checkin).*|from"  # of a spell
ENDS = ".*(end|stop|out)(date|time|datetime)?|to"
COUNT: Hints = {  # of the cases that took a path
    "(case|trace|path|variant|sequence|user|session|journey)?(count|freq|frequency)|n": CERTAIN,
    "(n|no|num|number|total)?(of)?(cases|traces|users|sessions|journeys|occurrences)": CERTAIN,
    ".*(count|freq|conversions|visits).*|total|num|number|weight": LIKELY,
}
WEIGHT: Hints = {  # of a case in a survey
    ".*(survey|sample|sampling|design|panel|strat|longitudinal)(weight|wgt|wt)s?": CERTAIN,
    "(p|pw|d|svy|per|hh|psp|an)(weight|wght|wgt|wt)|pw|wtfinl|wtssall": CERTAIN,
    ".*(birth|body|net|gross|kg|lbs?|grams).*": 0.0,
    r"(person|household|final|case)?(weight|wght|wgt|wt)s?\d*": LIKELY,
}
TEXT: Hints = {
    "text|body|content|fulltext": CERTAIN,
    ".*text|speech|article|abstract|message|review|transcript|tokens|comment|tweet": 2.5,
}
SEQUENCE: Hints = {".*(sequence|seq|path|trace|journey|trajectory|history|events|states)": LIKELY}


def hint(header: str, hints: Hints) -> float:
    """The points of the first pattern that fits. A nested field also goes by its own name."""
    names = {plain(header), plain(header.rpartition(".")[2])}
    fitting = (points for p, points in hints.items() if any(re.fullmatch(p, n) for n in names))
    return next(fitting, 0.0)


def plain(header: str) -> str:
    """A header as it is compared: `Case ID`, `case_id` and ` CaseID` are the same."""
    return re.sub(r"[\W_]+", "", header.casefold())


def as_written(header: str) -> str:
    """Without the number that a table adds to tell equal headers apart, as in "state (3)"."""
    return re.sub(r" \(\d+\)$", "", header)


def find_name(names: Iterable[str], wanted: object, kind: str = "column") -> str:
    known = list(names)
    for alike in str, plain:
        for name in known:
            if alike(name) == alike(str(wanted)):
                return name
    raise unknown_name(str(wanted), known, kind)


def column_named(columns: Iterable[str], patterns: Sequence[str]) -> str | None:
    """The first column to match the earliest pattern that any matches."""
    names = {column: plain(column) for column in columns}
    matches = (c for p in patterns for c, name in names.items() if re.fullmatch(p, name))
    return next(matches, None)
