"""Run the named benchmarks, or all of them, each in a process of its own."""

import os
import subprocess
import sys

NAMES = [
    "quality",
    "case_quality",
    "false_alarms",
    "drift_quality",
    "worlds",
    "analogies",
    "comparison",
    "training",
    "scale",
    "reading",
    "vocabulary",
    "cases",
    "stage",
    "startup",
    "live",
    "interaction",
    "fairness",
    "memory",
    "classroom",
    "install",
]

for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    environment = {"OMP_NUM_THREADS": "1"} | os.environ
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True, env=environment)
