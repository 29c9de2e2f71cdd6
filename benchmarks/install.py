"""Install a wheel and a git URL into clean environments, and train and make a live page in each."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from tests.browser import driver

CLONE = Path(__file__).resolve().parents[1]

for kind in "wheel", "git URL":
    with TemporaryDirectory() as folder:
        if kind == "wheel":
            source = next(WheelBuilder(str(CLONE)).build(directory=folder, versions=["standard"]))
        else:
            source = f"git+{CLONE.as_uri()}"
        scripts = Path(folder) / "environment/bin"
        subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
        install = ["install", "--quiet", "--constraint", CLONE / "constraints.txt", source]
        subprocess.run([scripts / "pip", *install], check=True)
        command = [scripts / "e2v", "app", "--port"]
        with driver.serving(folder, command) as (url, _), driver.chromium() as browser:
            visitor = driver.Visitor(browser, url).open("train")
            visitor.control("Train").click()
            visitor.sees("for the tally.").go("Trajectories")
            file = Path(folder) / "live.html"
            file.write_bytes(visitor.download(visitor.control("Download as a live page")))
            reader = driver.Visitor(browser, file.as_uri(), offline=True)
            reader.page.goto(file.as_uri())
            assert "start" in reader.labels("stage")
            assert not visitor.problems + reader.problems
        print(f"From a {kind}: installed, trained a model, and made a live page.", flush=True)
