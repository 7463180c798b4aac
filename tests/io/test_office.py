import io
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from depscreen.errors import InputError
from depscreen.io import office
from depscreen.io.tables import read_table


def with_body(make, markup):
    """A Word file whose body starts with this markup."""
    with zipfile.ZipFile(io.BytesIO(make.document())) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    main = parts["word/document.xml"]
    return make.packed(
        parts | {"word/document.xml": main.replace(b"<w:body>", f"<w:body>{markup}".encode())}
    )


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_a_cell_in_the_far_corner_leaves_no_trace():
    data = (Path(__file__).parent / "farcell.xlsx").read_bytes()
    assert office.texts(data, "a.xlsx") == ["speaker,text\nPatient,I feel low\n"]


@pytest.mark.parametrize("header", ["id,n", "id,n" + "," * 16_000 + "far"])
def test_one_very_wide_row_does_not_widen_the_others(header):
    data = f"{header}\n" + "a,1\n" * 2000 + "b,2" + "," * 15_000 + "\n"
    tracemalloc.start()
    table = read_table(data.encode(), "a.csv", expect=["id"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(table), table["id"].iloc[-1]) == (2001, "b")
    assert peak < 20e6


def test_a_workbook_of_too_many_cells_is_refused(make, monkeypatch):
    monkeypatch.setattr(office, "MAX_WORKBOOK_CELLS", 10)
    with pytest.raises(InputError, match="more than 10 cells"):
        office.texts(make.workbook([range(4)] * 4), "a.xlsx")


def test_a_small_document_that_unpacks_to_a_great_deal_is_refused_unparsed(make):
    with pytest.raises(InputError, match="limit is 32 MB"):
        office.texts(with_body(make, "<w:p>" * 7_000_000), "a.docx")


def test_words_in_tracked_changes_fields_and_nested_tables_are_read_once(make):
    cell = f"<w:tc><w:p>{run('Patient')}</w:p></w:tc>"
    inner = f"<w:tbl><w:tr><w:tc><w:p>{run('nested')}</w:p></w:tc></w:tr></w:tbl>"
    box = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"
    markup = (
        f"<w:p>{run('I want to ')}<w:del><w:r><w:delText>sleep</w:delText></w:r></w:del>"
        f"<w:ins>{run('die')}</w:ins><w:moveFrom>{run('moved')}</w:moveFrom></w:p>"
        f"<w:sdt><w:sdtContent><w:p>{run('in a form')}</w:p></w:sdtContent></w:sdt>"
        f"<w:tbl><w:tr>{cell}<w:tc>{inner}</w:tc></w:tr></w:tbl>"
        f"<w:p><w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r></w:p>"
    )
    (text,) = office.texts(with_body(make, markup), "a.docx")
    assert text.split("\n") == ["I want to die", "in a form", "Patient\tnested", "", "boxed", ""]


def test_malformed_markup_is_damage(make):
    with pytest.raises(InputError, match="damaged"):
        office.texts(with_body(make, "<w:p>"), "a.docx")
