"""Time depscreen beside its peers: `python -m benchmarks`."""

import depscreen  # noqa: F401  Its settings are read by each runtime as it is imported.
