from depscreen.scoring.caseload import Case
from depscreen.scoring.result import parse_result
from tests.factories import result_of
from tests.ui.pressing import words


def test_a_blank_item_9_is_said_and_a_positive_one_outlasts_every_switch(open_app):
    app = open_app()
    workspace = app.session_state["workspace"]
    workspace.open(Case("saved", result_of({"text": 1.0})))
    app.run()
    assert "self-harm, was left blank" in words(app.radio[0].set_value("PHQ-9").run())
    app.button_group[8].set_value("2").run()
    for wanted, shown in (("PHQ-8", "PHQ-8"), ("None", "PHQ-8"), ("PHQ-9", "PHQ-9")):
        app.radio[0].set_value(wanted).run()
        assert app.radio[0].value == shown
        assert "was answered “More than half the days”" in words(app)
        assert parse_result(workspace.visit.result.to_json().encode(), "saved").safety_flag
