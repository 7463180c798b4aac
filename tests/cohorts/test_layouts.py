import zipfile

import pytest

from depscreen import InputError
from depscreen.cohorts import daic
from depscreen.cohorts.overlap import seen_in_training
from depscreen.cohorts.registry import open_cohort


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def listed(cohort):
    return {item.person: (item.label, item.sex, item.split) for item in cohort.recordings}


def test_daic_woz_takes_labels_from_the_score_and_lists_who_is_missing(tmp_path):
    files = dict.fromkeys(
        ["409_P.zip", "410_P/410_AUDIO.wav", "411_P.zip", "413_P.zip", "._409_P.zip"], "x"
    )
    files["train_split_Depression_AVEC2017.csv"] = (
        "Participant_ID,PHQ8_Binary,PHQ8_Score,Gender\n409,0,10,1\n412,0,2,0\n"
    )
    files["full_test_split.csv"] = (
        "Labels\n\nparticipant_ID;PHQ_Binary;PHQ_Score;Gender\r\n410;0;9,0;0\r\n413;0;;1\r\n;;;\r\n"
    )
    cohort = open_cohort(write(tmp_path, files))
    assert listed(cohort) == {"409": (1, "male", "train"), "410": (0, "female", "test")}
    assert set(dict(cohort.problems)) == {"411", "412", "413"}


def test_e_daic_overlaps_a_daic_woz_pack_in_the_first_range_of_ids(tmp_path):
    files = dict.fromkeys(["data/300_P.tar.gz", "data/600_P.tar.gz"], "x")
    files["labels/dev_split.csv"] = (
        "Participant_ID,Gender,PHQ_Binary,PHQ_Score\n300,female ,0,12\n600,unknown,0,1\n"
    )
    cohort = open_cohort(write(tmp_path, files))
    assert listed(cohort) == {"300": (1, "female", "dev"), "600": (0, "unknown", "dev")}
    assert [seen_in_training(item, cohort, daic.WOZ) for item in cohort.recordings] == [True, False]


def test_lmvd_is_read_from_its_two_zips_and_warns_of_missing_ids(tmp_path):
    zipped(
        tmp_path / "LMVD.zip", dict.fromkeys([f"Video_feature/00{n}.csv" for n in (1, 2, 3)], "x")
    )
    zipped(
        tmp_path / "label.zip", {"label/001_Depression.csv": "1\n", "label/002_Depression.csv": "0"}
    )
    cohort = open_cohort(tmp_path)
    assert [item.label for item in cohort.recordings] == [1, 0]
    assert list(dict(cohort.problems)) == ["3"]
    assert "no person ids" in cohort.warnings[0]


def test_eatd_leaves_out_the_denoised_copies(tmp_path):
    files = {"t_1/new_label.txt": "53.000", "v_2/new_label.txt": "52.5", "v_2/neutral.wav": "x"}
    zipped(
        tmp_path / "EATD.zip",
        files | dict.fromkeys(["t_1/neutral.wav", "t_1/neutral_out.wav", "t_1/label.txt"], "1"),
    )
    cohort = open_cohort(tmp_path / "EATD.zip")
    assert listed(cohort) == {"t_1": (1, "unknown", "train"), "v_2": (0, "unknown", "test")}
    assert [source.name for source in cohort.recordings[0].sources] == ["t_1/neutral.wav"]


def test_a_manifest_as_a_spreadsheet_saves_it(tmp_path):
    rows = (
        "\ufeffMy study;;;;\r\n Participant ;PATH;phq;Sex;split\r\n"
        "A1;in\\a.txt;10,0;F;Train\r\n;;;;\r\nb2;b.txt;3;1;validation\r\nc3;b2.txt;88;;\r\n"
    )
    cohort = open_cohort(write(tmp_path, {"Manifest.csv": rows, "in/a.txt": "x", "b.txt": "x"}))
    assert listed(cohort) == {"a1": (1, "female", "train"), "b2": (0, "unknown", "dev")}
    assert "88" in dict(cohort.problems)["c3"]
    assert "female or male" in cohort.notes[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("participant,path\na,a.txt", "label or phq"),
        ("participant,path,label,split\na,a.txt,1,train\nA,b.txt,1,test", "test split"),
        ("participant,path,label\na,a.txt,1\nb,./a.txt,0", "to 2 people"),
        ("participant,path,label\na,a.txt,2", "give 0 or 1"),
    ],
)
def test_a_manifest_that_would_mislead_is_refused(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        open_cohort(write(tmp_path, {"manifest.csv": rows, "a.txt": "x", "b.txt": "x"}))


def test_a_manifest_cannot_leave_the_operators_folder(tmp_path):
    write(
        tmp_path,
        {"open/manifest.csv": "participant,path,label\na,../private.txt,1", "private.txt": "x"},
    )
    with pytest.raises(InputError, match="outside"):
        open_cohort(tmp_path / "open", within=tmp_path / "open")


@pytest.mark.parametrize(
    ("name", "people", "depressed"),
    [
        ("depresjon.zip", 55, 23),
        ("outpatients.zip", 80, 16),
        ("eatd", 162, 30),
        ("mood_answers", 400, 235),
    ],
)
def test_the_real_corpora_have_their_published_counts(data, name, people, depressed):
    recordings = open_cohort(data / name).recordings
    assert (len(recordings), sum(item.label for item in recordings)) == (people, depressed)


def test_depresjon_ends_where_the_watch_came_off(data):
    first = open_cohort(data / "depresjon.zip").recordings[0]
    assert len(first.load().actigraphy.counts) == first.worn_days * 1440


def test_a_manifest_that_links_out_of_the_data_root_is_not_read(tmp_path):
    (root := tmp_path / "root").mkdir()
    (tmp_path / "private.csv").write_text("participant,path,label\nsecret name,a.txt,1\n")
    (root / "manifest.csv").symlink_to(tmp_path / "private.csv")
    with pytest.raises(InputError, match=r"^manifest\.csv lies outside"):
        open_cohort(root, within=root)
