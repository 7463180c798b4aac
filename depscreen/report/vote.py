"""Jain et al.'s vote of face, voice and motion: a research method, with no clinical decision."""

from depscreen.explain.types import ExpressionExplanation
from depscreen.report.wording import MODALITIES
from depscreen.scoring.fusion import posterior, soft_vote
from depscreen.scoring.result import Screening

ABOUT = (
    "An adapted research method (Jain et al., 2025). It gives no clinical decision, and is not a "
    "probability of depression. It averages the share of negative expressions with the voice and "
    "activity models' scores at even odds, whether or not they count."
)


def research_vote(result: Screening) -> dict[str, float]:
    """Each voter's score from 0 to 1, then their mean. Empty without an expression score."""
    expression = result.scores.get("expression")
    if not (expression and isinstance(expression.explanation, ExpressionExplanation)):
        return {}
    votes = {MODALITIES["expression"]: expression.explanation.negative_share}
    for modality, score in result.scores.items():
        if modality in ("speech", "motion") and score.evidence is not None:
            votes[MODALITIES[modality]] = float(posterior(score.evidence, 0.5))
    return votes | {"Mean": soft_vote(list(votes.values())).item()}
