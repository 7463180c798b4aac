"""A study as it lies on disk: a label sheet, and files named after its ids."""

import io
import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen import InputError
from depscreen.cohorts.labelling import Labelling
from depscreen.cohorts.matching import match
from depscreen.cohorts.registry import open_cohort
from depscreen.errors import ChoiceNeeded
from depscreen.io.sources import Source
from depscreen.scoring.phq import ANSWERS
from tests.cohorts.test_layouts import write

ITEMS = (
    "Little interest or pleasure in doing things",
    "Feeling down, depressed, or hopeless",
    "Trouble falling or staying asleep, or sleeping too much",
    "Feeling tired or having little energy",
    "Poor appetite or overeating",
    "Feeling bad about yourself",
    "Trouble concentrating on things",
    "Moving or speaking so slowly that other people could have noticed",
    "Thoughts that you would be better off dead or of hurting yourself",
)
NUMBERED = ",".join(f"phq9_{n}" for n in range(1, 10))


def study(folder, sheet, *names, called="scores.csv", **labelling):
    write(folder, {called: sheet} | dict.fromkeys(names, "x"))
    return open_cohort(folder, labelling=Labelling(**labelling))


def scores(cohort):
    return {each.person: (each.severity, each.label) for each in cohort.recordings}


def files(cohort):
    return [[file.name.partition("/")[2] for file in each.sources] for each in cohort.recordings]


def test_a_redcap_export_with_paths(tmp_path):
    sheet = f"""record_id,redcap_event_name,path,{NUMBERED},phq9_total
        1,baseline_arm_1,p1.txt,0,1,0,1,0,0,1,0,0,3
        2,baseline_arm_1,p2.txt,2,2,2,2,1,1,2,1,0,13
        3,baseline_arm_1,p3.txt,1,1,0,0,0,0,0,0,0,2"""
    cohort = study(tmp_path, sheet, "p1.txt", "p2.txt", "p3.txt", called="manifest.csv")
    assert scores(cohort) == {"1": (3, 0), "2": (13, 1), "3": (2, 0)}
    assert (cohort.corpus.outcome, cohort.problems) == ("PHQ-9 ≥ 10", ())


def test_a_workbook_with_a_title_beside_recordings_and_their_tables(tmp_path):
    table = pd.DataFrame(
        {"Subject ID": [1, 10, None, 12], "Gender": list("FMFF"), "PHQ-9 Total": [4, 15, 7, None]}
    )
    with pd.ExcelWriter(tmp_path / "Study data.xlsx") as book:
        pd.DataFrame({"About": ["Collected in spring"]}).to_excel(book, sheet_name="Read me")
        table.to_excel(book, sheet_name="Data", index=False, startrow=2)
        book.sheets["Data"]["A1"] = "Mood study"
    write(tmp_path, {"P001_openface.csv": "frame,face_id,timestamp\n1,0,0\n"})
    names = [
        "P001.mp4",
        "2024-10-01 P010 part1.mp4",
        "2024-10-01 P010 part2.mp4",
        "P012.mp4",
        "P099_cam1.mp4",
    ]
    cohort = open_cohort(write(tmp_path, dict.fromkeys(names, "x")))
    assert scores(cohort) == {"1": (4, 0), "10": (15, 1)}
    assert files(cohort) == [["P001.mp4", "P001_openface.csv"], names[1:3]]
    assert [each.sex for each in cohort.recordings] == ["female", "male"]
    assert dict(cohort.problems) == {
        "A row": "It has no id. It holds score 7.",
        "12": "It has no label or score.",
        "P099_cam1.mp4": "No id in Study data.xlsx fits its name.",
    }
    assert set(cohort.unlabelled) == {"12", "P099_cam1.mp4"}


def qualtrics(choices):
    """An export's three header rows, some of its fixed columns, a preview and six responses."""
    columns = {
        "StartDate": "Start Date",
        "Finished": "Finished",
        "ResponseId": "Response ID",
        "ExternalReference": "External Data Reference",
        "DistributionChannel": "Distribution Channel",
        "Q1": "Please enter your participant ID:",
        "Q2": "What is your gender? - Selected Choice",
        **{f"Q3_{n}": f"Lately,\nhow often: - {item}" for n, item in enumerate(ITEMS, 1)},
    }
    rows = [list(columns.values()), [f'{{"ImportId":"{name}"}}' for name in columns]]
    for n, channel in [(1, "preview"), *((n, "anonymous") for n in range(6))]:
        rows += [["2024-01-01", 1, f"R_{n}", "", channel, f"S{n}", "Male", *[choices[n % 4]] * 9]]
    return pd.DataFrame(rows, columns=list(columns))


@pytest.mark.parametrize("choices", [ANSWERS, range(4), range(1, 5)])
@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), ("\t", "utf-16")])
def test_qualtrics_items_as_text_or_numbered_from_either_end(
    tmp_path, choices, separator, encoding
):
    table = qualtrics(choices)
    table.loc[5, "Q3_4"] = -99
    table.to_csv(tmp_path / "export.csv", sep=separator, encoding=encoding, index=False)
    cohort = open_cohort(write(tmp_path, {f"s-0{n}.m4a": "x" for n in range(6)}))
    assert [each.severity for each in cohort.recordings] == [0, 9, 18, 27, 0, 9]
    assert (cohort.corpus.scale, cohort.problems) == ("PHQ-9", ())
    assert {each.sex for each in cohort.recordings} == {"male"}


def test_redcap_labels_that_repeat_for_a_second_form_are_asked_about(tmp_path):
    form = [*(f"Lately:\n{item}" for item in ITEMS), "Complete?"]
    row = ["1", *[ANSWERS[2]] * 9, "Complete", *[ANSWERS[0]] * 9, "Complete"]
    sheet = pd.DataFrame([row], columns=["Record ID", *form, *form]).to_csv(index=False)
    with pytest.raises(ChoiceNeeded) as asked:
        study(tmp_path, sheet, "1.wav")
    totals = [scores(study(tmp_path, sheet, **each)) for each in asked.value.answers.values()]
    assert totals == [{"1": (18, 1)}, {"1": (0, 0)}]


@pytest.mark.parametrize(
    "sheet",
    [
        "Record ID,PHQ-9 Total Score (0-27)\n1,18",
        "record_id,phq9_score_calc\n1,18",
        f"record_id,{','.join(f'phq_{letter}' for letter in 'abcdefghi')}\n1{',2' * 9}",
    ],
)
def test_other_usual_headings(tmp_path, sheet):
    assert scores(study(tmp_path, sheet, "1.wav")) == {"1": (18, 1)}


def test_items_follow_the_rule_for_missing_ones_and_must_agree_with_their_total(tmp_path):
    sheet = f"""id,{NUMBERED},phq9_10,phq9_complete,phq9_score
        a,2,2,2,2,2,2,2,,,1,2,
        b,2,2,2,2,2,2,,,,1,2,
        c,1,0,0,0,0,0,0,0,0,1,2,11
        d,1,9,0,0,0,0,0,0,0,1,2,
        e,,,,,,,,,,,2,12"""
    cohort = study(tmp_path, sheet, *(f"{name}.wav" for name in "abcde"))
    assert scores(cohort) == {"a": (18, 1), "e": (12, 1)}
    for person, cause in {"b": "too many", "c": "come to 1", "d": "from 0 to 3"}.items():
        assert cause in dict(cohort.problems)[person]


def test_phq9_among_numbered_items_is_the_ninth_item_and_not_the_total(tmp_path):
    sheet = f"id,{','.join(f'PHQ{n}' for n in range(1, 10))}\na,3,3,3,3,0,0,0,0,1"
    assert scores(study(tmp_path, sheet, "a.wav")) == {"a": (13, 1)}


def test_redcap_events_go_with_the_files_that_name_them(tmp_path):
    sheet = """record_id,redcap_event_name,sex,phq9_total
        1,enrolment_arm_1,female,
        1,baseline_arm_1,,16
        1,week_6_arm_1,,4
        2,baseline_arm_1,,12
        2,week_6_arm_1,,3
        3,week_6_arm_1,,3"""
    cohort = study(tmp_path, sheet, "1_baseline.wav", "1_week6.wav", "2.wav", "3_baseline.wav")
    assert files(cohort) == [["1_baseline.wav"], ["1_week6.wav"]]
    assert [(each.label, each.sex) for each in cohort.recordings] == [(1, "female"), (0, "female")]
    assert "2 scores" in dict(cohort.problems)["2"]
    assert "no files" in dict(cohort.problems)["3"]


def test_a_repeating_instrument_goes_by_its_instance(tmp_path):
    sheet = """record_id,redcap_event_name,redcap_repeat_instance,phq9_total
        1,study_arm_1,,
        1,study_arm_1,1,16
        1,study_arm_1,2,4"""
    cohort = study(tmp_path, sheet, "1_visit1.wav", "1_visit2.wav")
    assert files(cohort) == [["1_visit1.wav"], ["1_visit2.wav"]]
    with pytest.raises(InputError, match=r"no score for the visit 3\. It has 1 and 2"):
        study(tmp_path, sheet, visit="3")


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        ("record_id,Subject ID,phq\n1,2,3\n2,1,20", {"id_column": "subject id"}),
        ("id,phq9_pre,phq9_post\n2,3,20\n1,20,3", {"score_column": "phq9_pre"}),
        ("record_id,name,phq\n7,2,3\n8,1,20", {"id_column": "name"}),
        ("id,Event Name,phq\n1,Start,20\n1,Week 6,2\n2,Start,3", {"visit": "Start"}),
        ("who,phq\n2,3\n1,20", {"id_column": "who"}),
    ],
)
def test_what_is_unsure_is_asked_and_the_answer_settles_it(tmp_path, sheet, answer):
    with pytest.raises(ChoiceNeeded, match=r"name one with --") as asked:
        study(tmp_path, sheet, "P1.wav", "P2.wav")
    assert answer in asked.value.answers.values()
    assert scores(study(tmp_path, sheet, **answer)) == {"1": (20, 1), "2": (3, 0)}


@pytest.mark.parametrize("column", ["BDI total", "phq2", "PHQ-15"])
def test_another_scale_needs_its_cut_off(tmp_path, column):
    sheet = f"id,{column}\na,13\nb,40\nc,999"
    with pytest.raises(ChoiceNeeded, match="--cut-off"):
        study(tmp_path, sheet, "a.wav", "b.wav", "c.wav", score_column=column)
    cohort = study(tmp_path, sheet, score_column=column, scale="BDI", cut_off=14)
    assert scores(cohort) == {"a": (13, 0), "b": (40, 1)}
    assert (cohort.corpus.outcome, cohort.corpus.scale) == ("BDI ≥ 14", "BDI")


def test_a_range_of_items_is_summed_only_where_it_is_whole(tmp_path):
    sheet = "id,q1,q2,q3\na,1,2,3\nb,1,,3"
    cohort = study(tmp_path, sheet, "a.wav", "b.wav", score_column="Q1:Q3", scale="K", cut_off=5)
    assert scores(cohort) == {"a": (6, 1)}


def test_of_two_manifests_neither_wins_unasked(tmp_path):
    stale = io.BytesIO()
    pd.DataFrame({"participant": ["a"], "path": ["a.txt"], "label": [0]}).to_excel(stale)
    (tmp_path / "manifest.xlsx").write_bytes(stale.getvalue())
    with pytest.raises(ChoiceNeeded, match=r"manifest\.csv and manifest\.xlsx"):
        study(
            tmp_path, "participant,path,label\na,a.txt,1\n,b.txt,0", "a.txt", called="manifest.csv"
        )
    cohort = open_cohort(tmp_path / "manifest.csv")
    assert [(each.label, math.isnan(each.severity)) for each in cohort.recordings] == [(1, True)]
    assert cohort.problems == (("A row", "It has no id. It holds b.txt and 0."),)


def test_a_number_that_two_series_share_is_given_to_neither(tmp_path):
    names = ("case01.wav", "control01.wav", "audio/02.wav", "video/interview_2.mp4")
    cohort = study(tmp_path, "id,phq\n1,3\n2,14", *names)
    assert files(cohort) == [list(names[2:])]
    assert "different people's" in dict(cohort.problems)["1"]


def test_one_score_is_not_given_to_two_interviews(tmp_path):
    names = ("P1_before.mp4", "P1_after.mp4", "P2.mp4", "P2_lapel.wav")
    cohort = study(tmp_path, "id,phq\nP1,3\nP2,14", *names)
    assert files(cohort) == [list(names[2:])]
    assert "different interviews" in dict(cohort.problems)["p1"]


def test_a_sheet_cannot_be_named_outside_the_operators_folder(tmp_path):
    write(tmp_path, {"private.csv": "id,phq\na,3", "open/a.wav": "x"})
    labelling = Labelling(labels=str(tmp_path / "private.csv"))
    with pytest.raises(InputError, match="outside"):
        open_cohort(tmp_path / "open", labelling=labelling, within=tmp_path / "open")


@given(
    st.sets(st.integers(1, 120), min_size=2, max_size=12),
    st.sampled_from(["{}", "P{:02}", "sub-{:03}", "MD_{}"]),
    st.sampled_from(["{}", "{}_part2", "2023-01-12_{}", "{} cam 1", "{}/audio_only_3", "{}_v2"]),
)
def test_no_file_goes_to_anyone_but_its_owner(numbers, spelling, naming):
    absent, *ids = (spelling.format(number) for number in numbers)
    owned = {who: Source.from_bytes(f"s/{naming.format(who)}.wav", b"") for who in (absent, *ids)}
    matched = match(ids, list(owned.values()))
    assert matched.files == {who: [owned[who]] for who in ids}
    assert not matched.doubts


@pytest.mark.parametrize(
    "items",
    [
        [*ITEMS[:2], "Sleep", *ITEMS[3:]],
        [f"phq15_{number}" for number in range(1, 16)],
    ],
    ids=["eight items that are not the PHQ-8's", "the start of a longer questionnaire"],
)
def test_other_items_are_not_added_up_as_a_phq(tmp_path, items):
    rows = [[f"P{answer}", *[answer] * len(items)] for answer in (0, 2)]
    sheet = pd.DataFrame(rows, columns=["id", *items]).to_csv(index=False)
    with pytest.raises(ChoiceNeeded, match="score"):
        study(tmp_path, sheet, "P0.wav", "P2.wav")


def test_a_total_that_was_prorated_and_not_rounded_agrees_with_its_items(tmp_path):
    sheet = f"id,{NUMBERED},phq9_total\na,2,2,1,1,1,1,1,1,,11.25"
    assert scores(study(tmp_path, sheet, "a.wav")) == {"a": (11.25, 1)}
