"""The command that tests the papers' claims."""

from typing import Annotated

from typer import Option

from e2v_core.cli.flags import Json
from e2v_core.cli.output import report, with_bar, writable_path
from e2v_core.errors import require_choice


def claims(
    output: Annotated[
        str, Option("--output", "-o", metavar="<path>", help="The report to write.")
    ] = "claims.md",
    only: Annotated[list[str] | None, Option(help="Test just this claim. May be repeated.")] = None,
    seeds: Annotated[int, Option(min=1, help="How many seeds to average over.")] = 3,
    download: Annotated[
        bool, Option("--download", help="Fetch the Brown Corpus if it is missing.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Put the papers' claims to the test, and write a report. It takes several minutes."""
    import pandas as pd

    from e2v_core.archive import write_atomically
    from e2v_core.claims.experiment import put_to_test
    from e2v_core.claims.report import CLAIMS, markdown, why_unjudged
    from e2v_core.datasets import brown

    target = writable_path(output)
    for key in only or []:
        require_choice("--only", key, CLAIMS)
    if download and not brown.is_installed():
        brown.download()
    findings = {}
    notes = []
    for key in only or CLAIMS:
        if CLAIMS[key].needs_brown and not brown.is_installed():
            notes.append(f"Left out “{CLAIMS[key].title}”. Add --download. {brown.HOW_TO_GET}")
        else:
            findings[key] = with_bar(put_to_test(CLAIMS[key], seeds), CLAIMS[key].title)
    notes += why_unjudged(found.claim for found in findings.values())
    write_atomically(target, markdown(list(findings.values()), seeds, notes).encode())
    verdicts = pd.DataFrame([{"claim": key, **found.verdicts} for key, found in findings.items()])
    facts = {"wrote": str(target), "notes": notes, "verdicts": verdicts}
    means = {key: found.means.to_dict() for key, found in findings.items()}
    report(facts | ({"means": means} if as_json else {}), as_json)
