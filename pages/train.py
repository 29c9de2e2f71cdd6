import streamlit as st

from e2v_core.events.baselines import verdict
from pages.figures import training as figures
from pages.ui import run_table, text
from pages.ui.charts import chart
from pages.ui.datasets import Recipe, generated
from pages.ui.runs import Run
from pages.ui.settings import event_settings
from pages.ui.widgets import identity, input_errors, title_row, toggle
from pages.ui.workspace import workspace

work = workspace()
if st.session_state.pop("use_life_paths", False):
    work.use_data(generated(Recipe()))
with title_row("Train"):
    if work.watched:
        text.caption(f"Showing: {work.watched.name}")
if not len(work.data.log):
    run_table.show(work)
    work.data.log.require_cases()
config = event_settings(work.data.log, work.watched)


def start() -> Run:
    run = work.add_run(config)
    work.choose(run)
    return run


def transport(run: Run | None) -> None:
    playing, unfinished = bool(run and run.playing), bool(run and not run.ended)
    asked = st.session_state.pop("start_training", False) and not playing
    if run and playing:
        if st.button("Pause", icon=":material/pause:", type="primary", width=120):
            run.pause()
            st.rerun()
    elif run and unfinished:
        if st.button("Continue", icon=":material/play_arrow:", type="primary", width=120) or asked:
            run.play()
            st.rerun()
    elif st.button("Train", icon=":material/play_arrow:", type="primary", width=120) or asked:
        start().play()
        st.rerun()
    if st.button("One epoch", icon=":material/skip_next:", disabled=playing):
        (run if run and unfinished else start()).step()
        st.rerun()
    reset_help = "Clear the picture. A finished run stays in the table; any other is dropped."
    if st.button("Reset", icon=":material/replay:", disabled=not run, help=reset_help):
        if run and unfinished:
            work.remove(run)
        work.watched = None
        st.rerun()


def pictures(run: Run, frame: int) -> None:
    assert run.report
    left, right = st.columns([3, 2])
    with left:
        shown = figures.live_map(run.report, frame, run.data.palette)
        chart(shown, "live-map", 440, view=identity(run.data), glide=True)
    with right:
        chart(figures.held_out(run.report, frame), "held-out", 216, view=identity(run))
        chart(figures.terms(run.report, frame), "terms", 216, view=identity(run))


def outcome(run: Run) -> None:
    assert run.report
    if run.model.warning and run.ended and run is work.watched:
        text.note(run.model.warning, "warning")
    elif run.ended and run is work.watched:
        loss = run.report.frames[-1].measures["loss"]
        wins, sentence = verdict(loss, run.report.baselines, run.config)
        text.note(sentence, "good" if wins else "warning")
    shown, types = len(run.report.mapped), len(run.data.log.names)
    text.caption(
        "Events that play like parts move together; a hollow one never led to another, so it is "
        "untrained. Loss is surprise at the next event, in nats: lower is better. Counting pairs "
        "predicts from the last event alone."
        + f" The map shows the {shown} commonest of {types:,} events." * (shown < types)
        + " Before the last point, held-out loss is measured on a sample." * run.report.sampled
    )


def status(run: Run) -> str:
    if run.job.place:
        return f"Waiting: number {run.job.place} in the queue"
    state = "Training" if run.playing else "Paused at"
    return f"{state} epoch {run.epoch:.1f} of {run.config.epochs}"


watched = work.watched
was_playing = bool(watched and watched.playing)
with st.container(horizontal=True, vertical_alignment="center"), input_errors():
    transport(watched)
    slow = toggle("Slow motion", "slow_motion")
    scrubber = st.empty()


@st.fragment(run_every=0.25 if was_playing else None)
def watch(run: Run) -> None:
    run.slow = slow
    run.tick()
    if was_playing and not run.playing:
        st.rerun()
    if run.job.error:
        text.error(run.job.error)
        return
    frame = run.frame
    if run is not watched:
        scrubber.caption("Untrained. Press Train, and watch the events find their places.")
    elif run.ended and run.report and len(run.report.frames) > 1:
        epochs = [f"epoch {f.epoch:.2f}" for f in run.report.frames]
        frame = scrubber.select_slider(
            "Replay",
            range(len(epochs)),
            frame,
            epochs.__getitem__,
            key=f"replay-{identity(run)}",
            label_visibility="collapsed",
            help="Drag back to replay the run.",
        )
    elif not run.ended:
        scrubber.progress(run.epoch / (run.config.epochs or 1), status(run))
    if run.report:
        pictures(run, frame)
        outcome(run)


with input_errors():
    watch(watched or Run.untrained(work.data, config))
run_table.show(work)
