"""A program: from a MATLAB file on standard input, evenly spaced rows of one matrix, as `.npz`.

It has a process to itself, because one wrong byte in such a file can crash scipy's reader.
"""

import io
import sys

import numpy as np

DAMAGED, NO_MATRIX = 3, 4


def main(name: str, most_rows: int) -> int:
    from scipy.io import loadmat

    content = io.BytesIO(sys.stdin.buffer.read())
    try:
        matrix = loadmat(content, variable_names=[name]).get(name)
    except Exception:  # It rejects a file by half a dozen unrelated errors.
        return DAMAGED
    numeric = isinstance(matrix, np.ndarray) and matrix.dtype.kind in "fiu"
    if not (numeric and matrix.ndim == 2 and matrix.size):
        return NO_MATRIX
    rows = np.linspace(0, len(matrix) - 1, min(len(matrix), most_rows)).round().astype(int)
    np.savez(sys.stdout.buffer, values=matrix[rows].astype(np.float32), rows=len(matrix))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2])))
