import io
import zipfile

import pytest

from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.models.pack import load_pack
from depscreen.report.caseload import caseload_table, zip_of_reports
from depscreen.scoring.caseload import group_sessions, screen_all
from tests.factories import pdf_text


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Source.from_bytes("all.zip", data.getvalue())


@pytest.mark.parametrize(
    ("names", "sessions"),
    [
        (["a/talk.txt", "b/talk.txt", "__MACOSX/a/._talk.txt"], ["a", "b"]),
        (["week/a/talk.txt", "week/b/audio/x.wav"], ["a", "b"]),
        (["week/300_P.zip", "week/301_P.zip"], ["300_P.zip", "301_P.zip"]),
        (["Pat/Audio/x.wav", "Pat/transcripts/talk.txt"], ["all.zip"]),
        (["300_P/300_AUDIO.wav", "300_P/features/face.csv"], ["all.zip"]),
        (["talk.txt"], ["all.zip"]),
    ],
)
def test_a_zip_of_several_people_is_a_caseload_and_one_persons_is_a_session(names, sessions):
    assert list(group_sessions([zipped(dict.fromkeys(names, ""))])) == sessions


def test_a_flagged_session_that_cannot_be_scored_has_its_words_and_a_pdf():
    files = {
        "a/talk.txt": "Ann: How are you?\nBo: I want to kill myself.\n" * 2,
        "a/session.json": '{"label": "Bo C", "date": "2026-03-20"}',
        "b/audio.wav": "RIFF",
    }
    cases = screen_all(group_sessions([zipped(files)]), load_pack(None), Choices())
    row = caseload_table(cases).iloc[0]
    assert (row.safety, row.decision, row.label, row.date) == (
        "FLAG",
        "not screened",
        "Bo C",
        "2026-03-20",
    )
    assert "I want to kill myself." in row.quotation
    with zipfile.ZipFile(io.BytesIO(zip_of_reports(cases))) as reports:
        [text] = [pdf_text(reports.read(name)) for name in reports.namelist()]
    assert all(each in text for each in ("Bo C", "I want to kill myself.", "Not screened"))
    assert "--participant" not in text
