"""Action units from blendshapes: only the two that there is evidence for.

`python -m benchmarks.tracking_accuracy` gives that evidence, and shows how the others fall short.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import median_filter

COLUMNS = ("AU12_r", "AU45_r", "AU12_c", "AU45_c")
SMILE, BLINK = [44, 45], [9, 10]
"""The left and the right side of each, among the blendshapes."""

_FULL_INTENSITY = 5
_LEAST_SMILE = 0.3
"""Between the neutral and the happy faces of FER2013's training pictures."""
_LEAST_BLINK = 0.2
_RESTING_FRAMES = 31


def action_units(smile: NDArray[np.float32], closure: NDArray[np.float32]) -> NDArray[np.float32]:
    """`COLUMNS` for consecutive frames of one face, from its blendshapes.

    Narrow eyes and a lowered gaze read as partly shut, so a blink is counted from the closure of
    the seconds around it.
    """
    blink = (closure - median_filter(closure, _RESTING_FRAMES, mode="mirror")).clip(0)
    intensities = _FULL_INTENSITY * smile, _FULL_INTENSITY * blink
    return np.column_stack([*intensities, smile >= _LEAST_SMILE, blink >= _LEAST_BLINK])
