"""A random log, written in a random layout with shuffled, renamed and decoy columns."""

import gzip
import io
import json
import uuid
import zipfile
from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.files.sources import Source

WORDS = ["open", "triage", "wait", "pay", "ship", "call back", "refund", "close", "audit", "Café"]
HEADERS = {
    "case": ["case", "Case ID", "patient", "user_id", "ticket no", "Vorgang", "dossier", "k"],
    "event": ["event", "Activity", "action", "DESCRIPTION", "state", "Tätigkeit", "étape", "w"],
    "time": ["time", "Timestamp", "created_at", "START", "Zeitpunkt", "quand", "z"],
}
DECOY_HEADERS = [
    "id",
    "status",
    "user",
    "session_id",
    "type",
    "date",
    "name",
    "code",
    "x",
    "y",
    "q",
]
TIME_SPELLINGS = {
    "iso": lambda t: t.dt.strftime("%Y-%m-%d %H:%M:%S"),
    "offset": lambda t: (t + pd.Timedelta("2h")).dt.strftime("%Y-%m-%dT%H:%M:%S+02:00"),
    "day first": lambda t: t.dt.strftime("%d.%m.%Y %H:%M"),
    "month first": lambda t: t.dt.strftime("%m/%d/%Y %I:%M %p"),
    "short year": lambda t: t.dt.strftime("%d/%m/%y, %H:%M"),
    "browser": lambda t: t.dt.strftime("%a %b %d %Y %H:%M:%S GMT+0000 (UTC)"),
    "server": lambda t: t.dt.strftime("%d/%b/%Y:%H:%M:%S +0000"),
    "compact": lambda t: t.dt.strftime("%Y%m%d%H%M%S"),
    "seconds": lambda t: t.astype("datetime64[s]").astype("int64"),
    "microseconds": lambda t: t.astype("datetime64[us]").astype("int64"),
    "serial": lambda t: ((t - pd.Timestamp("1899-12-30")) / pd.Timedelta("1D")).round(6),
}


@dataclass
class Written:
    file: Source | pd.DataFrame
    sequences: list[list[str]]
    right: dict  # the options that give them


def write(seed):
    rng = np.random.default_rng(seed)
    names = pick(rng, [WORDS, WORDS[:4], [f"E{n}" for n in range(10, 25)], [*"ABCDEF"]])
    lengths = rng.integers(2, rng.integers(4, 14), rng.integers(4, 60))
    sequences = [rng.choice(names, length).tolist() for length in lengths]
    layout = pick(rng, [long, long, long, long, wide, in_cells])
    table, right = layout(rng, sequences)
    return Written(saved(rng, table[rng.permutation(table.columns)]), sequences, right)


def pick(rng, options):
    return options[rng.integers(len(options))]


def case_ids(rng, count):
    numbers = rng.choice(90_000, count, replace=False) + 100
    spell = pick(rng, [str, "C-{}".format, lambda _: str(uuid.UUID(bytes=rng.bytes(16)))])
    return np.array([spell(number) for number in numbers])


def long(rng, sequences):
    lengths = list(map(len, sequences))
    case_of = np.repeat(np.arange(len(sequences)), lengths)
    minutes = np.concatenate(
        [rng.integers(10**6) + rng.integers(1, 4_000, n).cumsum() for n in lengths]
    )
    times = pd.Series(pd.Timestamp("2021-03-13") + pd.to_timedelta(minutes, "min"))
    spelling = pick(rng, [*TIME_SPELLINGS, "steps"])
    steps = pd.Series(case_of).groupby(case_of).cumcount() + 1
    right = {part: pick(rng, headers) for part, headers in HEADERS.items()}
    table = pd.DataFrame(
        {
            right["case"]: case_ids(rng, len(sequences))[case_of],
            right["event"]: np.concatenate(sequences),
            right["time"]: steps if spelling == "steps" else TIME_SPELLINGS[spelling](times),
        }
    )
    size = len(table)
    decoys = [
        np.arange(size) + 1,
        [str(uuid.UUID(bytes=rng.bytes(16))) for _ in range(size)],
        rng.choice(["Ann", "Bob", "Cy", "Dee"], size),
        rng.choice(["north", "south", "east"], len(sequences))[case_of],
        rng.integers(18, 90, len(sequences))[case_of],
        rng.uniform(1, 900, size).round(2),
        np.where(rng.random(size) < 0.8, "", rng.choice(["u1", "u2", "u3"], size)),
        times.dt.strftime("%Y-%m-%d"),
        pd.Series(rng.choice(["1950-02-03", "1987-11-30"], len(sequences))[case_of]),
        ["web"] * size,
    ]
    count = rng.integers(5)
    for header, place in zip(
        rng.permutation(DECOY_HEADERS), rng.permutation(10)[:count], strict=False
    ):
        table[str(header)] = decoys[place]
    orders = [np.arange(size), rng.permutation(size), np.argsort(minutes), np.argsort(-minutes)]
    right |= {"shape": "long", "day_first": spelling != "month first"}
    return table.iloc[pick(rng, orders)], right


def covariates(rng, count):
    columns = {
        pick(rng, ["id", "Person", "Nr", "pid"]): case_ids(rng, count),
        "sex": rng.integers(1, 3, count),
        "born": rng.integers(1950, 1990, count),
        "region": rng.choice(["North East", "South West"], count),
        "weight": rng.uniform(0, 2, count).round(3),
        "owner": rng.choice(["yes", "no"], count),
        "smoker": rng.choice(["yes", "no"], count),
    }
    return pd.DataFrame({name: cells for name, cells in columns.items() if rng.random() < 0.7})


def wide(rng, sequences):
    longest = max(map(len, sequences))
    months = pd.date_range("1998-09-01", periods=longest, freq="MS")
    spellings = ["t{}", "state_{}", "{}", "a{:02}"]
    options = [[spelling.format(n + 5) for n in range(longest)] for spelling in spellings]
    headers = pick(rng, [*options, list(months.strftime("%b.%y")), list(months.strftime("%Y-%m"))])
    padding = pick(rng, ["", "NA", "*", "-9"])
    rows = [sequence + [padding] * (longest - len(sequence)) for sequence in sequences]
    table = pd.DataFrame(rows, columns=headers).join(covariates(rng, len(rows)))
    return table, {"shape": "wide", "periods": (headers[0], headers[-1]), "case": ""}


def in_cells(rng, sequences):
    header = pick(rng, ["sequence", "path", "Verlauf"])
    spell = pick(rng, ["-".join, " > ".join, ",".join, "|".join, json.dumps, str])
    table = pd.DataFrame({header: list(map(spell, sequences)), "row": range(len(sequences))})
    right = {"shape": "cell", "event": header, "case": ""}
    return table.join(covariates(rng, len(table))), right


def saved(rng, table):
    kind = pick(
        rng, ["csv", "csv", "tsv", "json", "jsonl", "parquet", "zip", "gz", "xlsx", "frame"]
    )
    file = io.BytesIO()
    text = table.to_csv(sep="\t" if kind == "tsv" else pick(rng, ",;"), index=False)
    if kind == "frame":
        return table
    if kind in ("json", "jsonl"):
        table.to_json(file, orient="records", lines=kind == "jsonl")
    elif kind == "parquet":
        table.to_parquet(file, index=False)
    elif kind == "xlsx":
        table.astype(str).to_excel(file, index=False)
    elif kind == "zip":
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("export/log.csv", text)
    elif kind == "gz":
        return Source("log.csv.gz", gzip.compress(text.encode()))
    else:
        file.write(text.encode(pick(rng, ["utf-8", "utf-8-sig", "cp1252"])))
    return Source(f"log.{kind}", file.getvalue())
