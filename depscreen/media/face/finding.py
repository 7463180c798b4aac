"""Finding every face in a picture, and following each into the next."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from depscreen.media.face.networks import Mesh, Networks
from depscreen.media.face.square import Square

_MOST_FACES = 8

_MOST_TRIES = 2 * _MOST_FACES
_MOST_TILES_ACROSS = 8
_SMALLEST_SQUARE = 36
_SETTLED = 0.06
"""A mesh is laid again when its square has moved or grown by more than this share."""


def search(networks: Networks, picture: Image.Image, known: Sequence[Mesh] = ()) -> list[Mesh]:
    """The faces other than those `known`, the clearest first."""
    found = [each for tile in _tiles(*picture.size) for each in networks.detect(picture, tile)]
    meshes = list(known)
    tried: list[Square] = []
    for _, square in sorted(found, key=lambda each: -each[0]):
        if len(meshes) == _MOST_FACES or len(tried) == _MOST_TRIES:
            break
        if any(_coincide(square, other) for other in (*tried, *(mesh.square for mesh in meshes))):
            continue
        tried.append(square)
        if (mesh := follow(networks, picture, square)) and is_new(mesh, meshes):
            meshes.append(mesh)
    return meshes[len(known) :]


def follow(networks: Networks, picture: Image.Image, square: Square) -> Mesh | None:
    """The face in or near the square. A face off its centre is measured badly, so it is redone."""
    for _ in range(3):
        mesh = networks.mesh(picture, square)
        if mesh is None or mesh.square.side < _SMALLEST_SQUARE:
            return None
        moved = math.dist(square.centre, mesh.square.centre) + abs(square.side - mesh.square.side)
        square = mesh.square
        if moved < _SETTLED * square.side:
            return mesh
    return None


def is_new(mesh: Mesh, others: Sequence[Mesh]) -> bool:
    return not any(_coincide(mesh.square, other.square) for other in others)


def _coincide(first: Square, second: Square) -> bool:
    """Whether two squares are about the same face."""
    return math.dist(first.centre, second.centre) < max(first.side, second.side) / 4


def _tiles(width: int, height: int) -> Iterator[Square]:
    """The whole picture, then overlapping parts, since the detector sees only large faces."""
    size = np.array([width, height])
    for quarters in (0, 1, -1):  # A phone on its side does not always say so.
        yield Square(size / 2, size.max(), quarters * math.pi / 2)
    for side in (size.min(), size.min() / 2):
        counts = np.ceil(1 + 1.5 * (size / side - 1)).clip(max=_MOST_TILES_ACROSS)
        across, down = (
            np.linspace(side / 2, length - side / 2, int(count))
            for length, count in zip(size, counts, strict=True)
        )
        yield from (Square(np.array([x, y]), side) for x in across for y in down)
