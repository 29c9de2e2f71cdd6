import runpy
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from hatchling.builders.wheel import WheelBuilder

import e2v_core as e2v
from e2v_core.analogy.parser import analogy_text
from e2v_core.resources import APP_FOLDER, DATA_FOLDER
from tests.browser.driver import serving

SAMPLES = DATA_FOLDER / "samples"
FIXTURES = Path(__file__).parents[1] / "files/fixtures"
ODD = [
    "<b>x</b>",
    "a*b*",
    "$x$",
    ":red[x]",
    "=1+1",
    "![i](/probe.png)",
    "東京",
    "<img src=/probe.png>",
]
MARKUP = "[data-testid=stApp] :is(img, .katex, em, [data-testid=stMain] tspan[style*=bold])"


def import_log(visitor, file):
    return visitor.open("data?source=your-own-log").upload(file)


def test_a_real_xes_log_trains_with_its_columns_guessed(visitor, real_data):
    import_log(visitor, real_data / "event-logs/roadtraffic100traces.xes").sees("390 events")
    visitor.control("Train on this").click()
    visitor.sees("for the tally.")


def test_a_bad_file_changes_nothing_and_a_stranger_sees_nothing(visitor, arrive, server, tmp_path):
    import_log(visitor, SAMPLES / "long.csv").go("Map").picture("map")
    visitor.go("Data")
    for content, cause in [
        ("", "is empty"),
        ("case,event\n", "no rows"),
        ("case,event\n1,a\n1,a", "one event type"),
    ]:
        (bad := tmp_path / f"{len(content)}.csv").write_text(content)
        visitor.upload(bad).sees(cause).sees("In use: long.csv").sees("Euclidean, clipped")
    stranger = arrive(server).open(visitor.page.url.removeprefix(f"{server}/"))
    stranger.sees("In use: 10,000 life paths")
    assert "long.csv" not in stranger.page.content()


def test_ambiguous_dates_are_asked_about(visitor, tmp_path):
    (tmp_path / "dates.csv").write_text("case;event;time\n1;a;01/02/2024\n1;b;02/01/2024\n")
    import_log(visitor, tmp_path / "dates.csv").sees("day or the month first")
    visitor.pick("Dates have", "Day first").sees("In use: dates.csv").press("Variants").sees(
        "b → a"
    )


def test_odd_names_stay_text_on_every_page(visitor, tmp_path):
    rng, requested = np.random.default_rng(0), []
    visitor.page.on("request", lambda request: requested.append(request.url))
    rows = pd.DataFrame({"case": np.repeat(np.arange(80), 6), "event": rng.choice(ODD, 480)})
    rows = rows.assign(time=1900 + rows["case"], **{ODD[5]: np.take(ODD, rows["case"] % 8)})
    rows.assign(case=ODD[7] + rows["case"].astype(str)).to_csv(tmp_path / "a*b*.csv", index=False)
    import_log(visitor, tmp_path / "a*b*.csv").sees("In use: a*b*.csv")
    assert set(ODD) == {label.split("  ↻")[0] for label in visitor.labels("observed")} & set(ODD)

    def literal(picture):
        text = visitor.picture(picture).text_content()
        assert any(name in text for name in ODD), picture
        assert not visitor.page.locator(MARKUP).count(), picture

    visitor.go("Train")
    literal("live-map")
    visitor.go("Map").pick("Colour by", f"Case: {ODD[5]}").pick("Find a point", ODD[0])
    literal("map")
    saved = visitor.figure("map", "CSV")
    assert b"\n'=1+1," in saved
    visitor.go("Poincaré disk")
    literal("disk")
    visitor.go("Analogies").fill("Formula", analogy_text(ODD[5], ODD[0], ODD[1]))
    literal("analogy")
    visitor.go("Trajectories").press("What next?")
    literal("next")
    assert "<b>x</b>" in visitor.picture("next").text_content()
    visitor.press("Why?")
    literal("why")
    visitor.go("Word drift").pick("Texts", "Your event log").pick("Word", ODD[7])
    literal("story")
    assert not [url for url in requested if "probe" in url]


def test_a_model_without_its_sequences_opens_and_says_what_it_lacks(visitor, tmp_path, monkeypatch):
    import_log(visitor, SAMPLES / "long.csv").go("Map").picture("map")
    visitor.go("Save and open").press("The Python lines that reproduce this model")
    (tmp_path / "saved.e2v").write_bytes(visitor.download(visitor.control("Save the model")))
    (tmp_path / "lines.py").write_text(visitor.page.get_by_test_id("stCode").inner_text())
    monkeypatch.chdir(SAMPLES)
    again = runpy.run_path(tmp_path / "lines.py")["model"]
    assert np.array_equal(e2v.load(tmp_path / "saved.e2v").events.vectors, again.events.vectors)

    assert "pack" in visitor.upload(tmp_path / "saved.e2v").labels("map")
    visitor.press("History tree").sees("saved without them")
    visitor.go("Analogies").sees("Answer: ").sees("saved without them")
    visitor.go("Trajectories").press("What next?").pick("Add an event", "order").picture("next")
    for page in "Data", "Train", "Poincaré disk", "Save and open":
        visitor.go(page).sees("saved without")
    visitor.upload(FIXTURES / "drift-v1.e2v").sees("“mouse” moved").sees("wireless")


def test_the_wheel_holds_the_whole_app(arrive, tmp_path):
    wheel = next(
        WheelBuilder(str(APP_FOLDER)).build(directory=str(tmp_path), versions=["standard"])
    )
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if "dist-info" not in name} == {
            "e2v_core"
        }
        archive.extractall(tmp_path)
    script = "import e2v_core.cli as c; assert c.serve.APP_FOLDER.name == '_app'; c.main()"
    with serving(tmp_path, [sys.executable, "-c", script, "app", "--port"]) as (url, _):
        visitor = arrive(url).open("map")
        assert "birth" in visitor.labels("map")
        file = tmp_path / "live.html"
        file.write_bytes(visitor.download(visitor.control("Download as a live page").last))
        visitor.page.goto("about:blank")
    reader = arrive(file.as_uri())
    reader.page.goto(file.as_uri())
    assert "birth" in reader.labels("map")
