"""Every claim, and their findings as Markdown."""

from collections.abc import Iterable

from e2v_core.analysis.word2vec import NO_WORD2VEC
from e2v_core.claims import geometry_claims, text_claims, theory_claims
from e2v_core.claims.experiment import OURS, PAPERS, Claim, Finding

CLAIMS = geometry_claims.CLAIMS | theory_claims.CLAIMS | text_claims.CLAIMS


def why_unjudged(claims: Iterable[Claim]) -> list[str]:
    """A note, if any of these claims will get no verdict."""
    if any(claim.lacks_word2vec for claim in claims):
        return [f"{NO_WORD2VEC} A claim whose rule needs Word2Vec is measured, but not judged."]
    return []


def markdown(findings: list[Finding], seeds: int, notes: list[str]) -> str:
    overview = [[finding.claim.title, *finding.verdicts.values()] for finding in findings]
    parts = [
        "# The papers' claims, put to the test",
        "Written by `e2v claims`. Each figure is a mean and a standard deviation over "
        f"{seeds} seeds.\n"
        "For Event2Vec, the paper's settings are summed squared errors, an uncapped ball and the\n"
        "printed law for undoing a step. For sinusoids, they are no shrinkage. All else is "
        "our default.\n"
        "The data is the default 10,000 life paths, unless another is named.",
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
