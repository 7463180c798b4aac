"""How the passages add up to the score of the words."""

import numpy as np

from depscreen.explain.types import TextExplanation
from depscreen.io.amounts import counted
from depscreen.language.quotation import Quotation
from depscreen.report.quotes import Quote
from depscreen.scoring.result import Screening


def passages_table(
    result: Screening, explanation: TextExplanation, *, most: int | None = None
) -> list[tuple[str, str]]:
    """A table, header first, whose points add up to its last row as they are printed.

    Where the estimated questionnaire total is from the words alone, the points are its points.
    """
    passages = sorted(explanation.passages, key=lambda passage: -abs(passage.push))
    shown = [each for each in passages if round(each.push, 2)][:most]
    rows = [(explanation.start, "Where everyone starts")] + [
        (each.push, str(Quote.of(Quotation(**each.model_dump(exclude={"push"}))))) for each in shown
    ]
    if others := passages[len(shown) :]:
        rows.append((sum(each.push for each in others), counted(len(others), "other passage")))
    points, words = np.array([row[0] for row in rows]), [row[1] for row in rows]
    total, digits = "The score of the words, on the model's own scale", 2
    rule, severity = result.severity_rule, result.severity
    if rule and severity and [*rule.terms] == ["text"] and rule.informative:
        total, digits = f"Estimated {severity.scale}", 1
        points *= rule.terms["text"].slope
        points[0] += rule.offset
        if round(points.sum(), 1) != severity.estimate:
            points = np.append(points, severity.estimate - points.sum())
            words.append("Kept within the range of scores that was tested")
    running = np.cumsum(points).round(digits)
    printed = zip(np.diff(running, prepend=0), words, strict=True)
    return [
        ("Points", "What was said (more points are towards depression)"),
        *((f"{part:+z.{digits}f}".replace("-", "−"), said) for part, said in printed),
        (f"{running[-1]:z.{digits}f}".replace("-", "−"), total),
    ]
