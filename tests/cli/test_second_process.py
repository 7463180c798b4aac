import os

import pytest

from depscreen import InputError, load_pack
from depscreen.cli.second_process import SecondProcess


def test_answers_and_errors_come_back_and_a_stopped_process_is_not_waited_for():
    process = SecondProcess([])
    try:
        assert process.submit(os.getpid).result() != os.getpid()
        with pytest.raises(InputError, match="not a pack"):
            process.submit(load_pack, pack="nowhere").result()
    finally:
        process.stop()
    with pytest.raises(ChildProcessError, match="was stopped"):
        process.submit(os.getpid).result()
