"""What a model can say about its score, in a form that is saved with the result.

Every `push` and attribution is on the model's raw score: above zero is towards depression.
"""

from typing import Annotated, Literal

from pydantic import Field

from depscreen.features.measure import Measure
from depscreen.language.quotation import Quotation
from depscreen.schema import Stored


class Passage(Stored):
    text: str
    start_s: float | None
    question: str | None = None
    push: float


class TextExplanation(Stored):
    """The passages that were scored, and those left out because they are not about now or self.

    The score is `start` and the passages' pushes, added up.
    """

    kind: Literal["text"] = "text"
    start: float = 0.0
    passages: tuple[Passage, ...]
    set_aside: tuple[Quotation, ...] = ()


class MeasuresExplanation(Stored):
    kind: Literal["measures"] = "measures"
    measures: tuple[Measure, ...]


class FeatureAttribution(Stored):
    """Integrated gradients of one OpenFace column, summed over time."""

    column: str
    name: str
    group: str
    signed: float
    absolute: float


class Moment(Stored):
    """An influential stretch, on the face recording's clock, with its leading features' names."""

    start_s: float
    end_s: float
    push: float
    features: tuple[str, ...]


class FaceExplanation(Stored):
    """Integrated gradients over features and time, for the recorded columns only.

    `heat` has a row for each of `features` and a column for each bin between `bin_edges_s`. A
    model of `measures` gives those too, and says what they were taken `over`.
    """

    kind: Literal["face"] = "face"
    features: tuple[FeatureAttribution, ...]
    bin_edges_s: tuple[float, ...]
    heat: tuple[tuple[float, ...], ...]
    moments: tuple[Moment, ...]
    completeness_error: float
    steps: int
    measures: tuple[Measure, ...] = ()
    over: str = ""


class LandmarkExplanation(Stored):
    """Integrated gradients on the 68 landmarks. `points` are x to the right and y downwards."""

    kind: Literal["landmarks"] = "landmarks"
    points: tuple[tuple[float, float], ...]
    signed: tuple[float, ...]
    absolute: tuple[float, ...]
    completeness_error: float


class ExpressionExplanation(Stored):
    """Emotion probabilities, a row a picture, and their negative share against the positive.

    `overlay` holds the attributions, 48 by 48, of the picture with index `shown`. The picture
    itself stays in the session.
    """

    kind: Literal["expression"] = "expression"
    emotions: tuple[str, ...]
    times_s: tuple[float, ...] | None
    probabilities: tuple[tuple[float, ...], ...]
    negative_share: float
    shown: int
    overlay: tuple[tuple[float, ...], ...]
    completeness_error: float


Explanation = Annotated[
    TextExplanation
    | MeasuresExplanation
    | FaceExplanation
    | LandmarkExplanation
    | ExpressionExplanation,
    Field(discriminator="kind"),
]
