import csv
import errno
import json
import os
import stat

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.errors import InputError
from depscreen.io.outputs import check_outputs, write_whole
from depscreen.report.spreadsheet import to_csv

AT_RISK = "Doctor: How are you?\nPatient: I want to kill myself.\n"


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.fixture
def caseload(tmp_path, make):
    (tmp_path / "case").mkdir()
    (tmp_path / "case" / "p1.zip").write_bytes(make.packed({"talk.txt": AT_RISK}))
    return tmp_path / "case"


@pytest.mark.parametrize("insist", [[], ["--overwrite"]])
def test_a_batch_never_replaces_a_participants_archive(insist, command, caseload, tmp_path):
    archive = (caseload / "p1.zip").read_bytes()
    outputs = ["--out", tmp_path / "out.csv", "--pdfs", caseload / "p1.zip"]
    status, _, errors = command("batch", caseload, *outputs, *insist)
    assert (status, (caseload / "p1.zip").read_bytes()) == (2, archive)
    assert "among the inputs" in errors


def test_its_own_outputs_are_replaced_unasked_even_among_the_inputs(command, caseload):
    table = ["batch", caseload, "--out", caseload / "all.csv", "--pdfs", caseload / "all.zip"]
    files = [caseload.parent / name for name in ("a.pdf", "b.json", "c.json")]
    options = [
        f"--{kind}={path}" for kind, path in zip(("pdf", "fhir", "save"), files, strict=True)
    ]
    assert command(*table)[0] == command("screen", caseload / "p1.zip", *options)[0] == 0
    check_outputs([caseload / "all.csv", caseload / "all.zip", *files], [caseload.parent])


@pytest.mark.parametrize(
    "content",
    [
        "%PDF-1.7 a referral letter",
        "name,score\nAnn,3\n",
        "WEBVTT\n",
        json.dumps({"resourceType": "Bundle", "type": "collection"}),
        json.dumps({"kind": "depscreen interview"}),
    ],
)
def test_another_file_is_replaced_only_when_asked(content, tmp_path):
    (path := tmp_path / "theirs").write_text(content)
    with pytest.raises(InputError, match="--overwrite"):
        check_outputs([path])
    check_outputs([path], overwrite=True)


def test_an_input_under_another_name_is_still_an_input(tmp_path):
    (path := tmp_path / "talk.txt").write_text(AT_RISK)
    (tmp_path / "soft").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    for name in ("soft", "hard"):
        with pytest.raises(InputError, match="named twice"):
            check_outputs([tmp_path / name], [path], overwrite=True)


def test_a_full_disk_keeps_the_old_file_and_the_safety_notice(command, caseload, full_disk):
    (path := caseload.parent / "saved.json").write_text("earlier")
    status, output, errors = command("screen", caseload, "--save", path, "--overwrite")
    assert (status, path.read_text()) == (2, "earlier")
    assert "kill myself" in output
    assert "No space left" in errors
    assert sorted(os.listdir(path.parent)) == ["case", "saved.json"]  # noqa: PTH208
    assert "p1.zip" in command("batch", caseload, "--out", path, "--overwrite")[1]


def test_a_session_that_is_refused_still_prints_its_safety_notice(command, caseload):
    (caseload / "audio.wav").write_bytes(b"RIFF")
    status, output, _ = command("screen", caseload)
    assert (status, "kill myself" in output) == (2, True)
    _, output, errors = command("screen", caseload, "--json")
    assert (output, "kill myself" in errors) == ("", True)


def test_a_replaced_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (path := tmp_path / "report").touch(0o600)
    (link := tmp_path / "latest").symlink_to(path)
    write_whole(link, "é")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == ("é".encode(), 0o600)
    assert link.is_symlink()


@given(text=st.text('a =+-@;,"\t\n', max_size=8), separator=st.sampled_from(",;\t"))
def test_no_spreadsheet_finds_a_formula_in_users_text(text, separator):
    lines = to_csv(pd.DataFrame({"a": [text], "b": ["x"], "c": [text]})).decode("utf-8-sig")
    rows = csv.reader(lines.splitlines(keepends=True), delimiter=separator)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


@pytest.mark.parametrize(
    ("cohort", "out"),
    [(["study", "--labels=phq.csv"], "phq.csv"), (["study/a.csv"], "study/1.csv")],
)
def test_a_cohorts_sheet_and_files_are_never_replaced(cohort, out, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "study").mkdir()
    for name in ("phq.csv", "study/a.csv", "study/1.csv"):
        (tmp_path / name).write_text("id,phq\n1,3\n")
    status, _, errors = command("measures", *cohort, "--out", out, "--overwrite")
    assert (status, "would be overwritten" in errors) == (2, True)
