"""Among which cases a comparison is made, and who counts as having gone without an outcome."""

from dataclasses import replace

from e2v_core.cases.groups import having
from e2v_core.cases.rules import Rule
from e2v_core.cases.targets import Answers, Target, gateways
from e2v_core.phrases import listed
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.runs import Trained
from pages.ui.page import Page
from pages.ui.session import carry
from pages.ui.widgets import MOST_LISTED, select, spacing

EVENT = "event:"
_WITH = "Cases with "
_COULD = "those-that-could"


def choice(trained: Trained, page: Page[CaseState], event: str | None = None) -> Cases | None:
    """None is all cases. If the question is about an `event`, the default suits that."""
    log = trained.log
    usual = trained.data_results.get(
        ("gateways", event), lambda: gateways(log, event) if event else ()
    )
    # To set one event's default aside is not to set aside the next one's.
    everyone = f"all:{event}" if usual else "all"
    default = EVENT + usual[0] if len(usual) == 1 else _COULD
    options = {everyone: "All cases"} | ({default: with_any(trained, usual).name} if usual else {})
    options |= group_options(trained) | event_options(trained, page.state.among)
    saved = {group.id: group for group in groups.notes(trained.work, trained.data).groups}
    # A box of its own for each default, or the browser would send the last one back as a choice.
    binding = replace(page["among"], key=page.key(f"among-{everyone}"))
    key = select("Among", options, binding, default)
    if key in saved:
        return cases.of_group(trained.work, trained.data, saved[key])
    if key.startswith(EVENT):
        return with_any(trained, (key.removeprefix(EVENT),))
    return with_any(trained, usual) if key == _COULD else None


def group_options(trained: Trained) -> dict[str, str]:
    return {key: f"Group: {name}" for key, name in groups.names(trained.work, trained.data).items()}


def event_options(trained: Trained, *asked: str | None) -> dict[str, str]:
    """Those that are `asked` for by their keys are listed, however many events there are."""
    names = trained.log.names
    more = {key.removeprefix(EVENT) for key in asked if key}.intersection(names)
    events = spacing(sorted({*names[:MOST_LISTED], *more}))
    return {EVENT + event: _WITH + name for event, name in events.items()}


def which(among: Cases | None) -> str:
    """To follow the word "cases"."""
    if among is None:
        return ""
    if among.name.startswith(_WITH):
        return f" with {among.name.removeprefix(_WITH)}"
    return f" in the group “{among.name}”"


def in_words(among: Cases | None) -> str:
    """To go inside a sentence."""
    return f" among cases{which(among)}" if among else ""


def spelled_out(trained: Trained, own: Cases | None) -> str:
    """For a reader who has not seen the page, and so not the conditions behind a name."""
    if own is None:
        return "All cases in the log"
    names = groups.names(trained.work, trained.data)
    saved = {names[group.id]: group for group in groups.notes(trained.work, trained.data).groups}
    group = saved.get(own.name)
    conditions = f" ({group.described})" if group and group.described not in own.name else ""
    return f"{own.name}{conditions}: {own.counted} in the log"


def explain(trained: Trained, own: Cases | None) -> None:
    """What a named group's conditions are goes into the report with all that follows."""
    if own and not (words := spelled_out(trained, own)).startswith(f"{own.name}: "):
        carry(f"The group {words}.", "plain")


def answers_of(trained: Trained, target: Target) -> Answers:
    return trained.data_results.get(("answers", target), lambda: target.answers(trained.log))


def with_any(trained: Trained, events: tuple[str, ...]) -> Cases:
    inside = trained.data_results.get(("having", events), lambda: having(trained.log, events))
    return Cases(_WITH + listed(events, "or"), inside, (Rule("event", among=events),))
