import shutil

from depscreen.intake.files import read_files
from depscreen.io.sources import find_sources
from depscreen.language.labels import TOPICS
from depscreen.language.reading import Marks
from depscreen.models.pack import load_pack
from depscreen.simulate.cohort import simulate_cohort
from tests.ui.pressing import click, words


def test_a_second_folder_adds_to_the_table_and_another_pack_scores_it_again(open_app, tmp_path):
    app = open_app().switch_page("pages/caseload.py").run()
    said = {"monday": "I want to kill myself.", "tuesday": "I keep bees."}
    for day, talk in said.items():
        (tmp_path / day / "p1").mkdir(parents=True)
        (tmp_path / day / "p1" / "talk.txt").write_text(talk)
    for day in (*said, "monday"):
        app.text_input[0].set_value(str(tmp_path / day)).run()
        click(app, "Screen this folder")
    workspace = app.session_state["workspace"]
    cases = [row.case for row in workspace.caseload]
    assert [(case.name, case.safety_flag) for case in cases] == [("p1", True), ("p1 (2)", False)]

    workspace.open(cases[0])
    workspace.set("note", "Called back")
    workspace.use_pack("demonstration")
    app.run()
    assert {case.result.pack.digest for case in cases} == {load_pack("demonstration").card.digest}
    assert (cases[0].result.note, cases[0].safety_flag) == ("Called back", True)

    shutil.rmtree(tmp_path / "monday")
    workspace.use_pack("starter")
    app.run()
    assert (cases[0].result, cases[0].safety_flag) == (None, True)


def test_a_question_is_answered_in_its_row_and_names_no_option(open_app, tmp_path):
    (tmp_path / "p1").mkdir()
    (tmp_path / "p1" / "talk.txt").write_text("Ann: How are you?\nBo: I want to kill myself.\n" * 2)
    app = open_app().switch_page("pages/caseload.py").run()
    app.text_input[0].set_value(str(tmp_path)).run()
    click(app, "Screen this folder")
    assert "I want to kill myself." in words(app)
    assert "--participant" not in words(app)
    click(app, "This is the participant")
    assert app.session_state["workspace"].caseload[0].case.result
    click(app, "Make it and use it")
    assert "Name a new folder" in words(app)


def test_an_overruling_stays_with_its_words_when_the_file_has_changed(open_app, tmp_path):
    (tmp_path / "p1").mkdir()
    (tmp_path / "p1" / "talk.txt").write_text("I sleep badly.")
    app = open_app().switch_page("pages/caseload.py").run()
    app.text_input[0].set_value(str(tmp_path)).run()
    click(app, "Screen this folder")
    workspace = app.session_state["workspace"]
    case = workspace.caseload[0].case
    workspace.open(case)
    workspace.overrule(case.words.reading.sentences[0], Marks(topics=TOPICS[:1]))
    (tmp_path / "p1" / "talk.txt").write_text("I want to kill myself. I sleep badly.")
    workspace.use_pack("demonstration")
    app.run()
    assert case.safety_flag
    assert [each.text for each in case.result.overruled] == ["I sleep badly."]


def test_twenty_sessions_become_the_reference_and_the_next_persons_face_and_voice_count(
    open_app, tmp_path
):
    simulate_cohort(tmp_path / "simulated", people=21, minutes=1)
    *sessions, newcomer = sorted((tmp_path / "simulated").glob("*.zip"))
    app = open_app().switch_page("pages/caseload.py").run()

    def add_and_make(archives):
        for archive in archives:
            shutil.move(archive, tmp_path / "site")
        app.text_input[0].set_value(str(tmp_path / "site")).run()
        click(app, "Screen this folder")
        app.text_input[1].set_value(str(tmp_path / "ours"))
        click(app, "Make it and use it")

    (tmp_path / "site" / "empty").mkdir(parents=True)
    add_and_make(sessions[:2])
    assert "needs 20 screened sessions, and the table has 2" in words(app)
    assert words(app).count("Voice and face, not counted") == 1
    add_and_make(sessions[2:])
    assert "Of 21 sessions, it measured the voice in 20 and face in 20" in words(app)
    assert words(app).count("voice and face") == 20

    later = open_app()
    workspace = later.session_state["workspace"]
    workspace.receive(read_files(find_sources(newcomer)))
    assert "Compared with 20 invented sessions of ours" in words(later.run())
    assert {"speech", "face_measures"} <= set(workspace.visit.result.outcome.counted)
    assert later.button_group[0].value == "No, a clinical interview"
