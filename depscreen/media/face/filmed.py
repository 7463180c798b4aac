"""What tracking gives for one face."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from depscreen.io.parts import FaceRows
from depscreen.session import FaceImages


@dataclass(frozen=True, eq=False, kw_only=True)
class FilmedFace(FaceImages):
    """Its pictures, its measures, and for each row of those how sure it is that a face is there."""

    rows: FaceRows
    confidence: NDArray[np.float32]
