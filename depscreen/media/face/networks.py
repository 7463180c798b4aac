"""The three networks of Google's Face Landmarker, run by LiteRT.

One finds faces, one lays a mesh of 478 points on a face, and one reads 52 expressions off the mesh.
"""

import io
import zipfile
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray
from PIL import Image

from depscreen.media.face.square import Points, Square, tilt_of

RIGHT_EYE, LEFT_EYE = (33, 133), (263, 362)
"""The outer and the inner corner of each of the person's eyes, in the mesh."""

_DETECTOR_PIXELS = 128
_MESH_PIXELS = 256
_MARGIN = 1.5
"""The mesh network expects a square this many times as wide as the face."""

# The detector answers for 2 places in each cell of a 16 by 16 grid, then 6 in each of an 8 by 8.
_ANCHORS = np.concatenate(
    [
        np.repeat((np.indices((cells, cells))[::-1].reshape(2, -1).T + 0.5) / cells, count, axis=0)
        for cells, count in ((16, 2), (8, 6))
    ]
)
# fmt: off
_EXPRESSIVE_POINTS = [
    0, 1, 4, 5, 6, 7, 8, 10, 13, 14, 17, 21, 33, 37, 39, 40, 46, 52, 53, 54, 55, 58, 61, 63, 65, 66,
    67, 70, 78, 80, 81, 82, 84, 87, 88, 91, 93, 95, 103, 105, 107, 109, 127, 132, 133, 136, 144,
    145, 146, 148, 149, 150, 152, 153, 154, 155, 157, 158, 159, 160, 161, 162, 163, 168, 172, 173,
    176, 178, 181, 185, 191, 195, 197, 234, 246, 249, 251, 263, 267, 269, 270, 276, 282, 283, 284,
    285, 288, 291, 293, 295, 296, 297, 300, 308, 310, 311, 312, 314, 317, 318, 321, 323, 324, 332,
    334, 336, 338, 356, 361, 362, 365, 373, 374, 375, 377, 378, 379, 380, 381, 382, 384, 385, 386,
    387, 388, 389, 390, 397, 398, 400, 402, 405, 409, 415, 454, 466, *range(468, 478),
]
# fmt: on


@dataclass(frozen=True, eq=False)
class Mesh:
    """478 points on a face, in pixels; how sure it is that a face is there; and its cutting."""

    points: Points
    confidence: float
    cutting: Image.Image

    @cached_property
    def square(self) -> Square:
        """Where to look for this face in the next picture."""
        tilt = tilt_of(self.points[RIGHT_EYE[0]], self.points[LEFT_EYE[0]])
        axes = Square(np.zeros(2), 1, tilt).axes
        level = axes @ self.points[:, :2].T
        low, high = level.min(axis=1), level.max(axis=1)
        return Square((low + high) / 2 @ axes, _MARGIN * float((high - low).max()), tilt)


class Networks:
    """Each of the three keeps state while it runs, so only one thread may use it.

    `average_face`, shape (468, 3), is the mesh of a face at rest that looks at the camera, in mm.
    """

    def __init__(self, model: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(model)) as bundle:
            self._detector, self._mesher, self._expressions = (
                _Network(bundle.read(f"face_{name}.tflite"))
                for name in ("detector", "landmarks_detector", "blendshapes")
            )
            geometry = bundle.read("geometry_pipeline_metadata_landmarks.binarypb")
        # A protocol buffer: after 8 bytes, five tagged floats a point, the first three in cm.
        numbers = np.frombuffer(geometry, [("tag", "u1"), ("value", "<f4")], 468 * 5, offset=8)
        self.average_face: Points = numbers["value"].reshape(-1, 5)[:, :3] * (10.0, -10.0, -10.0)

    def detect(self, picture: Image.Image, within: Square) -> list[tuple[float, Square]]:
        """A logit and a square for each likely face. One face is usually found several times."""
        cutting = within.cut(picture, _DETECTOR_PIXELS)
        boxes, logits = self._detector(_levels(cutting) * 2 - 1)
        found = []
        for index in np.flatnonzero(logits > 0):
            centre, size, *marks = boxes.reshape(-1, 8, 2)[index] / _DETECTOR_PIXELS
            side = _MARGIN * within.side * float(size.max())
            tilt = within.tilt + tilt_of(*marks[:2])
            square = Square(within.place(_ANCHORS[index] + centre), side, tilt)
            found.append((float(logits[index]), square))
        return found

    def mesh(self, picture: Image.Image, within: Square) -> Mesh | None:
        """The face that fills the square, if there is one."""
        cutting = within.cut(picture, _MESH_PIXELS)
        flat, logit, _ = self._mesher(_levels(cutting))
        if logit[0] <= 0:
            return None
        shares = flat.reshape(-1, 3) / _MESH_PIXELS
        points = np.column_stack([within.place(shares[:, :2]), within.side * shares[:, 2]])
        return Mesh(points, float(1 / (1 + np.exp(-logit[0]))), cutting)

    def blendshapes(self, mesh: Mesh) -> NDArray[np.float64]:
        """52 expressions, each from 0 to 1. The mesh is levelled first, so tilt plays no part."""
        level = (mesh.points[_EXPRESSIVE_POINTS, :2] - mesh.square.centre) @ mesh.square.axes.T
        return self._expressions(level.astype(np.float32))[0]


class _Network:
    def __init__(self, content: bytes) -> None:
        self._interpreter = Interpreter(model_content=content, num_threads=1)
        self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]

    def __call__(self, values: NDArray[np.float32]) -> list[NDArray[np.float64]]:
        self._interpreter.set_tensor(self._input, values[None])
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(at).ravel().astype(float) for at in self._outputs]


def _levels(cutting: Image.Image) -> NDArray[np.float32]:
    return np.asarray(cutting) * np.float32(1 / 255)
