"""Every claim, and their findings as Markdown."""

from collections.abc import Iterable

from e2v_core.claims import geometry_claims, text_claims, theory_claims
from e2v_core.claims.experiment import OURS, PAPERS, Claim, Finding, Paper
from e2v_core.word2vec import NO_WORD2VEC

CLAIMS = geometry_claims.CLAIMS | theory_claims.CLAIMS | text_claims.CLAIMS


def why_unjudged(claims: Iterable[Claim]) -> list[str]:
    """A note, if any of these claims will get no verdict."""
    if any(claim.lacks_word2vec for claim in claims):
        return [f"{NO_WORD2VEC} A claim whose rule needs Word2Vec is measured, but not judged."]
    return []


def about_figures(seeds: int) -> str:
    return f"Each figure is a mean over {seeds} seeds, ± its standard deviation where they differ."


def about_settings(paper: Paper) -> str:
    return (
        f"For {paper.citation}, the paper's settings are {paper.settings}. All else is as in our "
        "defaults."
    )


def markdown(findings: list[Finding], seeds: int, notes: list[str]) -> str:
    overview = [[finding.claim.title, *finding.verdicts.values()] for finding in findings]
    parts = [
        "# The papers' claims, put to the test",
        f"Written by `e2v claims`. {about_figures(seeds)} The data is the default 10,000 life "
        "paths, unless another is named.",
        *map(about_settings, dict.fromkeys(finding.claim.paper for finding in findings)),
        *notes,
        _table(["Claim", OURS, PAPERS], overview),
    ]
    for finding in findings:
        claim = finding.claim
        rows = [*finding.table.to_numpy().tolist(), ["**Verdict**", *finding.verdicts.values()]]
        parts += [
            f"## {claim.title}",
            f"- **The paper:** {claim.reported}\n- **Measured:** {claim.method}\n- **Rule:** "
            f"{claim.rule}",
            _table(["", OURS, PAPERS], rows),
        ]
    return "\n\n".join(parts) + "\n"


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
