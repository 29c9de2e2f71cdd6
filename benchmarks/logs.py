"""Event logs of any size, as files."""

from pathlib import Path

import numpy as np
import pandas as pd

import e2v_core as e2v


def write_log(file: Path, events: int, long_case: int = 0) -> None:
    log = e2v.life_paths(events // 16)
    cases = np.maximum(log.case_of, log.case_of[long_case])[:events]
    times = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(events), "s")
    names = np.array(log.names)[log.codes[:events]]
    pd.DataFrame({"case": cases, "event": names, "time": times}).to_csv(file, index=False)
