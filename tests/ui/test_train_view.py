from types import SimpleNamespace

import numpy as np

from depscreen.training.status import Status
from tests.factories import wrist_cohort
from tests.ui.pressing import words


def point_at(app, folder):
    next(field for field in app.text_input if field.label == "Cohort folder").set_value(str(folder))
    assert not app.run().exception
    return words(app)


def can_start(app):
    return "Start training" in [button.label for button in app.button]


def test_every_session_is_checked_and_too_few_people_cannot_start(open_app, tmp_path):
    folder = wrist_cohort(tmp_path / "study", people=12)
    (folder / "1-0.csv").write_text("")
    (folder / "7-0.csv").write_bytes((folder / "5-0.csv").read_bytes())
    app = open_app().switch_page("pages/train.py").run()
    assert "5 depressed people and 5 others" in app.markdown[0].value
    shown = point_at(app, folder)
    assert "2 will be skipped" in shown
    assert "1-0.csv is empty" in shown
    assert "copy of person-5" in shown
    assert "there are 4 and 6" in shown
    assert not can_start(app)


def test_a_question_is_answered_on_the_page_and_no_option_follows_to_another_cohort(
    open_app, tmp_path
):
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        rows = "".join(f"\n{n},{2 * n},{n % 2}" for n in range(10))
        (tmp_path / name / "scores.csv").write_text(f"id,phq9_pre,phq9_post{rows}")
        for n in range(10):
            (tmp_path / name / f"P{n}.txt").write_text("I keep bees.")
    app = open_app().switch_page("pages/train.py").run()
    for name in ("first", "second"):
        assert "Which column of scores.csv" in point_at(app, tmp_path / name)
        next(box for box in app.selectbox if box.label == "Answer").select("phq9_pre").run()
        assert can_start(app)
        assert "default systems on everyone" in words(app)
        app.radio[0].set_value("Women only").run()
        assert "5 others of sex female" in words(app)
        assert not can_start(app)


def test_a_mix_of_trackers_is_told_before_training_unless_no_face_is_read(
    open_app, film, make, tmp_path
):
    rows = "".join(f"\n{n},{2 * n + 1}" for n in range(10))
    (tmp_path / "scores.csv").write_text(f"id,phq{rows}")
    (tmp_path / "P0.mp4").write_bytes(film.video([np.zeros((32, 32, 3), np.uint8)] * 2))
    for n in range(1, 10):
        make.face_table().assign(pose_Tx=n).to_csv(tmp_path / f"P{n}.csv", index=False)
    app = open_app().switch_page("pages/train.py").run()
    assert "Face Landmarker (1 session, such as 0" in point_at(app, tmp_path)
    assert not can_start(app)
    assert can_start(app.multiselect[0].select("motion").run())


def test_a_finished_run_names_its_cohort_and_who_was_left_out(open_app, monkeypatch, tmp_path):
    people = [("Skipped", "p1", "It is empty."), ("Skipped", "p2", "It is empty.")]
    job = SimpleNamespace(cohort="spring", out=tmp_path, running=False, succeeded=True, report="")
    job.status = Status(people=people)
    monkeypatch.setattr("depscreen.ui.train_view._jobs", {"": job})
    app = open_app().switch_page("pages/train.py").run()
    assert "trained on spring" in words(app)
    assert "<td>p1, p2</td><td>It is empty.</td>" in words(app)
    assert app.get("download_button")[0].proto.label == "Download figures and tables"
