"""What the pages say is what was worked out apart from them."""

import gzip
import io
import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core.files.sources import Source
from e2v_core.maps import views
from pages.state import imports, runs
from pages.state.records import CLINIC
from tests.state.steps import SAMPLES, train, upload, use_graph
from tests.sweep import logs


def numbers(tab, picture):
    return pd.read_csv(io.StringIO(tab.pictures[picture]["csv"]), keep_default_na=False)


def test_a_delay_and_the_sources_of_a_prediction_are_put_in_words(tab, server):
    server.work.use(CLINIC)
    tab.open(
        "cases", {"view": "time", "first": "Scan ordered", "then": "Scan", "split": "case:arrived"}
    )
    assert tab.app.dataframe[1].value["median wait"].tolist()[1:] == ["118 minutes", "40 minutes"]
    assert "differ by more than chance" in tab.text
    assert "the groups could be chance" in tab.set("Split by", "Case: sex").text

    steps = numbers(tab.set("View", "Outcomes"), "foresight")
    alone = steps[steps["predictor"] == "Events alone"]
    assert f"events alone {np.average(alone['AUC'], weights=alone['cases']):.2f}" in tab.text


def test_types_that_only_list_the_paths_are_not_praised(tab, server):
    upload(server.work)
    paths = len({tuple(case) for case in e2v.read_events(SAMPLES / "long.csv").sequences})
    assert f"only {paths} different paths" in tab.open("cases", {"view": "types"}).text
    assert "well apart" not in tab.text


def test_every_prediction_allows_for_the_end_of_the_case(tab, server):
    """Of four cases that reach x, one ends there."""
    lines = "a x\na x y\na x y\na x z\n" * 50
    imports.upload(server.work, "log", Source("cases.txt", lines.encode()))
    train(server.work, held_out=0, epochs=12)
    tab.open("trajectories", {"view": "what-next", "history": '["a","x"]'})
    assert "ends here is 25%" in tab.text
    assert "(200 times)." in tab.text and "If it goes on, " in tab.text
    assert "If the case goes on" in tab.set("Question", "Why?").text
    assert "goes from 25% to 0%. If the case goes on" in (tab.set("Question", "What if?").text)
    steps = numbers(tab.set("Question", "Futures"), "fan")
    first = steps[steps["step"] == 1].set_index("target")["futures"]
    assert first.sum() == 300
    assert first[["(ends)", "y", "z"]].tolist() == pytest.approx([75, 150, 75], abs=12)
    assert first["(ends)"] == 75


def test_a_history_whose_futures_all_end_is_drawn(tab):
    tab.open("trajectories", {"view": "futures", "history": '["birth","death"]'})
    assert numbers(tab, "fan").to_numpy().tolist() == [[1, "death", "(ends)", 300]]


def by_cosine(space, name):
    lengths = np.linalg.norm(space.vectors, axis=1)
    order = np.argsort(-(space.vectors @ space[name]) / lengths)
    return [space.names[row].replace("_", " ") for row in order[1:6]]


def test_map_compare_and_python_give_the_same_neighbours(tab, server):
    tab.open("map", {"view": "events", "focus": "marriage", "layout": "pca"})
    space = runs.trained(server.work, server.work.serving()).model.events
    expected = by_cosine(space, "marriage")
    assert space.neighbours("marriage", 5)["name"].str.replace("_", " ").tolist() == expected
    marked = [name.replace("death", "death (untrained)") for name in expected]
    assert tab.app.dataframe[0].value["nearest"].tolist()[:5] == marked
    assert "nearest to marriage" in tab.app.dataframe[0].proto.columns
    compared = tab.set("Show", "Compare models").app.dataframe[0].value.set_index("event")
    assert compared["in Euclidean, by cosine similarity"]["marriage"] == ", ".join(marked)
    for picture in tab.pictures["compare-0"], tab.set("Show", "Events").pictures["map"]:
        assert [picture["labels"][row]["text"] for row in picture["near"]] == expected


def test_neighbours_are_sought_among_points_that_are_not_drawn_too(tab, server, monkeypatch):
    monkeypatch.setattr(views, "MOST_EVENTS", 10)
    tab.open("map", {"view": "events", "focus": "birth", "layout": "pca"})
    space = runs.trained(server.work, server.work.serving()).model.events
    listed = tab.app.dataframe[0].value["nearest"].str.removesuffix(" (untrained)")
    assert listed.tolist()[:5] == by_cosine(space, "birth")
    assert "nearest of all 64" in tab.text
    assert "Only the 10 commonest of 64" in tab.set("Show", "Compare models").text


def test_two_runs_with_equal_settings_give_two_equal_maps(tab, server):
    upload(server.work)
    train(server.work)
    train(server.work)
    tab.open("map", {"view": "compare-models", "compare": "two-runs"})
    left, right = (numbers(tab, f"compare-{index}")[["x", "y"]] for index in range(2))
    assert np.allclose(left, right)
    table = tab.app.dataframe[0].value
    assert table.shape == (9, 4)
    assert (table["neighbours shared"] == 1).all()


def test_democracy_can_be_compared_with_time(tab, server, real_data):
    file = real_data / "dated-texts/inaugural.zip"
    upload(server.work, file, "texts")
    asked = {"word": "democracy", "shown": "similarity", "others": '["time"]'}
    date, word, similarity = numbers(tab.open("drift", asked), "similarity").iloc[0, :3]
    model = e2v.train_drift(e2v.read_corpus(file))
    neighbours = model.at(int(date)).neighbours("democracy", 10**4)
    assert word == "time"
    assert float(similarity) == pytest.approx(
        neighbours.set_index("name")["score"]["time"], abs=1e-5
    )


@pytest.mark.parametrize(
    ("name", "purpose", "panel"),
    [("long.csv", "log", "Event model"), ("texts.csv", "texts", "Word drift model")],
)
def test_the_python_lines_of_a_gzipped_upload_run(
    tab, server, tmp_path, monkeypatch, name, purpose, panel
):
    file = tmp_path / f"{name}.gz"
    file.write_bytes(gzip.compress((SAMPLES / name).read_bytes()))
    upload(server.work, file, purpose)
    tab.open("map" if purpose == "log" else "drift")
    saved = tab.go("files", {"panel": panel}).download("Save the model")[1]
    script = tmp_path / "lines.py"
    script.write_text(tab.app.code[0].value)
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(script)["model"].to_bytes() == saved


def test_a_model_from_a_gpu_retrains_on_the_cpu(tab, server, trained, few_lives):
    model = trained(few_lives, epochs=1)
    network = replace(model.network, config=replace(model.config, device="cuda:99"))
    runs.open_file(
        server.work, Source("m.e2v", replace(model, network=network).to_bytes(few_lives))
    )
    assert "of 5 other seeds" in tab.open("analogies").press("Retrain on 5 seeds").text
    assert not tab.errors


def test_a_graph_with_one_stage_is_drawn_as_one_point(tab, server):
    use_graph(server.work)
    stages = tab.open("data", {"view": "stages"}).pictures["graph"]
    assert [len(trace["x"]) for trace in stages["traces"]] == [1]
    assert "No step leads from one stage" in tab.text


def test_common_events_that_never_meet_are_drawn_with_that_reason(tab, server):
    imports.upload(server.work, "log", Source("sparse.csv", logs.sparse()))
    assert len(tab.open("data").pictures["observed"]["labels"]) == 64
    assert "never follow one another" in tab.text


def test_a_share_in_a_table_is_rounded_and_not_cut_off(tab, server, real_data):
    upload(server.work, real_data / "event-logs/sepsis.csv")
    variants = tab.open("data", {"panel": "variants"}).app.dataframe[-1].value
    assert variants.set_index("cases")["share"][24] == 0.023  # 24 of 1,050 is 2.286%
