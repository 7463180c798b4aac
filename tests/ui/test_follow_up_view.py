import datetime as dt

import pytest

from depscreen import InputError
from depscreen.io.sources import Source
from depscreen.report import trend
from depscreen.report.chart import Points
from depscreen.ui.follow_up_view import add, by_person
from tests.factories import result_of
from tests.readings import reading_with, said
from tests.ui.pressing import click, words


def file(evidence, **fields):
    return Source.from_bytes("a.json", result_of({"text": evidence}, **fields).to_json().encode())


def test_a_label_is_one_person_however_it_is_typed_and_a_result_saved_again_replaces_itself():
    saved = []
    add(saved, [file(1.0, label="Pat Q"), file(2.0, label=" pat  q"), file(1.0, label="Pat R")])
    add(saved, [file(1.0, label="PAT Q", note="Corrected")])
    notes = [[result.note for _, result in visits] for visits in by_person(saved).values()]
    assert notes == [["Corrected", ""], [""]]


def test_a_result_saved_again_after_a_mark_was_changed_is_the_same_visit():
    reading, saved = reading_with(said("mood")), []
    changed = reading.overrule(reading.sentences[0], said("mood", "past"))
    add(saved, [file(1.0, reading=reading), file(-1.0, reading=changed)])
    assert [len(case.result.overruled) for case in saved] == [1]


def test_a_result_from_the_future_is_refused_and_the_others_open():
    saved = []
    with pytest.raises(InputError, match="in the future"):
        add(saved, [file(1.0, date=dt.date.today() + dt.timedelta(days=2)), file(2.0)])
    assert len(saved) == 1


def test_two_visits_on_one_day_stand_apart_and_either_can_be_removed(open_app):
    app = open_app()
    saved = app.session_state["workspace"].saved
    add(saved, [file(1.0, label="Pat"), file(2.0, label="Pat")])
    [chart] = trend.trend_charts([case.result for case in saved])
    [points] = [mark for mark in chart.marks if isinstance(mark, Points)]
    assert (len(set(points.x)), chart.x.ticks) == (2, ["2026-03-20"])
    assert "2026-03-20, visit 2" in words(app.switch_page("pages/follow_up.py").run())
    click(app, "Yes, remove")
    assert [case.result.scores["text"].evidence for case in saved] == [2.0]
