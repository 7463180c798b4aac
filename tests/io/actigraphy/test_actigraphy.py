from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.session import ACTIWATCH_AW4

CASES = Path(__file__).parent


@pytest.fixture(scope="module")
def load(load):
    return partial(load, device="unknown")


def assert_minutes(actigraphy, table):
    assert list(actigraphy.counts.items()) == list(table.itertuples(index=False, name=None))


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%dT%H:%M:%S+01:00",
        "%Y/%m/%d %H:%M",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M:%S %p",
        "%d.%m.%Y %H.%M.%S",
        "%d-%b-%Y %H:%M:%S.000",
        "%A, %B %d, %Y %I:%M %p",
    ],
)
def test_the_order_of_rows_tells_day_from_month(spelling, load, make):
    table = make.counts_table()
    written = table.assign(timestamp=table["timestamp"].dt.strftime(spelling))
    actigraphy = load({"a.csv": written.to_csv(index=False)}).actigraphy
    assert_minutes(actigraphy, table)
    assert (actigraphy.device, actigraphy.epoch_s) == ("unknown", 60)


def test_other_layouts_give_the_same_minutes(load, make):
    table = make.counts_table()
    times, counts = table["timestamp"], table["activity"]
    dotted = times.dt.strftime("%d.%m.%Y")
    rows = list(zip(times.dt.normalize(), times.dt.time, counts, strict=True))
    for content in (
        table.assign(timestamp=times.astype("int64") // 10**9).to_csv(),
        table.assign(timestamp=(times - pd.Timestamp("1899-12-30")) / pd.Timedelta("1D")).to_csv(),
        table.assign(timestamp=dotted + times.dt.strftime(" %H:%M"), date=dotted).to_csv(),
        table.assign(activity=counts.map("{:,}".format)).to_csv(index=False),
        table.assign(timestamp=times + pd.to_timedelta(counts % 3 * 300 - 300, "ms")).to_csv(),
        table[::-1].to_csv(index=False, sep=";") + "Total;99999\n",
        table.to_csv(index=False) + "2024-03-05 01:0",
        pd.concat([table, table]).sort_index().to_csv(),
        make.workbook([("Wrist counts",), ("Date", "Time", "Counts"), *rows]),
    ):
        assert_minutes(load({"a.csv": content}).actigraphy, table)


def test_dates_that_read_both_ways_are_put_to_the_user(load):
    files = {"a.csv": "timestamp,activity\n04/03/2024 10:00,1\n04/03/2024 10:01,2\n"}
    with pytest.raises(ChoiceNeeded, match="4 March 2024 or on 3 April 2024") as asked:
        load(files)
    assert asked.value.topic == "dates"
    assert load(files, day_first=True).actigraphy.counts.index[0].month == 3
    assert load(files, day_first=False).actigraphy.counts.index[0].month == 4


@settings(max_examples=15)
@given(epoch_s=st.integers(1, 60), rate=st.integers(1, 9))
def test_a_steady_rate_gives_the_same_minutes_at_any_epoch(epoch_s, rate, load, make):
    table = make.counts_table(epochs=300 // epoch_s + 1, epoch=f"{epoch_s}s")
    actigraphy = load({"a.csv": table.assign(activity=rate * epoch_s).to_csv()}).actigraphy
    np.testing.assert_allclose(actigraphy.counts[:5], rate * 60)
    assert (actigraphy.epoch_s, actigraphy.total_counts) == (epoch_s, rate * epoch_s * len(table))


def test_seconds_dropped_by_a_spreadsheet_are_restored(load, make):
    table = make.counts_table(epoch="15s")
    counts = load({"a.csv": table.to_csv(date_format="%Y-%m-%d %H:%M")}).actigraphy.counts
    np.testing.assert_array_equal(counts, table["activity"].to_numpy().reshape(-1, 4).sum(axis=1))


def test_gaps_and_partly_recorded_minutes_are_missing_not_zero(load, make):
    session = load({"a.csv": make.counts_table(epoch="30s").drop([4, 10, 11]).to_csv()})
    assert np.flatnonzero(session.actigraphy.counts.isna()).tolist() == [2, 5]
    assert "no counts for 2 min" in session.warnings[0]


@pytest.mark.parametrize(
    ("day", "length", "missing", "remark"),
    [("2024-03-31", 300, 60, "ahead"), ("2024-10-27", 180, 0, "back")],
)
def test_clock_changes_keep_the_local_clock(day, length, missing, remark, load):
    times = pd.date_range(day, periods=240, freq="min", tz="Europe/Oslo")
    session = load({"a.csv": pd.DataFrame({"timestamp": times, "activity": 5}).to_csv()})
    counts = session.actigraphy.counts
    assert (len(counts), counts.isna().sum(), counts.max()) == (length, missing, 5)
    assert remark in session.warnings[0]


def test_unusable_tables_are_refused_with_their_cause(load, make):
    table = make.counts_table()
    for cause, content in {
        "too coarse": make.counts_table(epoch="5min"),
        "raw samples": make.counts_table(epoch="20ms"),
        "no activity counts": table.assign(activity=np.nan),
        "limit is 120": pd.concat([table, make.counts_table("2025-01-01")]),
        "several people": table.assign(participant=np.arange(120) // 60),
        "more than once": pd.concat([table, table.assign(activity=1)]),
        "cannot be read": table.assign(timestamp=table["timestamp"].dt.time),
    }.items():
        with pytest.raises(InputError, match=rf"a\.csv .*{cause}"):
            load({"a.csv": content.to_csv()})


@pytest.mark.parametrize(("serial", "device"), [("V1", ACTIWATCH_AW4), ("D1", "Actiwatch 7")])
def test_awd_with_light_levels_and_markers(serial, device, load):
    text = f"\r\n14-Okt-2024\r\n09:00\r\n 2 \r\n00\r\n{serial}\r\nM\r\n1 , 0,50\r\n2 M\r\n30\r\n40"
    actigraphy = load({"a.AWD": text}).actigraphy
    assert actigraphy.counts.to_dict() == {
        pd.Timestamp("2024-10-14 09:00"): 3,
        pd.Timestamp("2024-10-14 09:01"): 70,
    }
    assert (actigraphy.device, actigraphy.epoch_s) == (device, 30)


@pytest.mark.parametrize(
    ("kind", "header", "excluded"),
    [
        ("Actiwatch Type:", "Date;Time;Off-Wrist Status;Activity;Interval Status", "EXCLUDED"),
        (
            "Actiwatch-Typ:",
            "Datum;Zeit;Nicht am Handgelenk;Aktivität;Intervallstatus",
            "AUSGESCHLOSSEN",
        ),
        ("Type d'Actiwatch :", "Date;Heure;Hors poignet;Activité;Statut de l’intervalle", "EXCLU"),
    ],
)
def test_actiware_leaves_out_what_is_off_the_wrist_or_excluded(kind, header, excluded, load):
    rows = ["0;5;A", "1;6;A", f"0;7;{excluded}", "0;NaN;A", "0;9;A"]
    text = f"Actiware (Version 05.00)\n{kind};Spectrum\n" + "x;y\n" * 80 + header
    text += "".join(f"\n14.03.2024;09:0{minute}:00;{row}" for minute, row in enumerate(rows))
    actigraphy = load({"a.csv": text.encode("cp1252")}).actigraphy
    np.testing.assert_array_equal(actigraphy.counts, [5, np.nan, np.nan, np.nan, 9])
    assert (actigraphy.device, actigraphy.total_counts) == ("Actiwatch Spectrum", 27)


@pytest.mark.parametrize(
    "body",
    [
        "1,9\n2,9\n",
        "Axis2,Axis1\n9,1\n9,2\n",
        "Date,Time,Axis1\n3/4/2024,09:00:00,1\n3/4/2024,09:00:30,2\n",
    ],
)
def test_actilife_takes_the_first_axis_and_its_own_date_format(body, load):
    text = (
        "--- Data File Created By ActiGraph GT3X ActiLife v6 date format M/d/yyyy ---\n"
        "Start Time 09:00:00\nStart Date 3/4/2024\nEpoch Period (hh:mm:ss) 00:00:30\n"
    )
    actigraphy = load({"a.csv": f"{text}{'-' * 50}\n{body}"}).actigraphy
    assert actigraphy.counts.to_dict() == {pd.Timestamp("2024-03-04 09:00"): 3}
    assert actigraphy.device == "ActiGraph GT3X"


def test_overlapping_downloads_join_only_if_they_agree(load, make):
    table = make.counts_table()
    actigraphy = load({"a.csv": table[:70].to_csv(), "b.csv": table[50:].to_csv()}).actigraphy
    assert_minutes(actigraphy, table)
    assert actigraphy.total_counts == table["activity"].sum()
    with pytest.raises(InputError, match="different counts"):
        load({"a.csv": table.to_csv(), "b.csv": table.assign(activity=1).to_csv()})


def test_downloads_that_do_not_overlap_may_be_two_peoples(load, make):
    table = make.counts_table()
    first, second = table[:50].to_csv(), table[50:].to_csv()
    with pytest.raises(ChoiceNeeded, match="--one-person"):
        load({"ann.csv": first, "bo.csv": second}, one_person=False)
    weeks = load({"ann_week1.csv": first, "ann_week2.csv": second}, one_person=False)
    assert_minutes(weeks.actigraphy, table)


def test_a_table_that_names_no_device_is_asked_about(load, make):
    table = make.counts_table().to_csv()
    with pytest.raises(ChoiceNeeded, match="--device") as asked:
        load({"a.csv": table}, device=None)
    assert [
        load({"a.csv": table}, **answer).actigraphy.device
        for answer in asked.value.answers.values()
    ] == [ACTIWATCH_AW4, "unknown"]
    for title in ("Device: MotionWatch 8", '"Device type","MotionWatch 8",,'):
        assert load({"a.csv": f"{title}\n{table}"}).actigraphy.device == "MotionWatch 8"


def test_acttrust_gives_its_pim_counts_and_its_own_device(load):
    actigraphy = load({"a.txt": (CASES / "acttrust.txt").read_bytes()}).actigraphy
    assert (len(actigraphy.counts), actigraphy.counts.sum()) == (120, 189_162)
    assert (str(actigraphy.counts.index[0]), actigraphy.device) == (
        "2024-03-14 09:00:00",
        "ActTrust1",
    )


@pytest.mark.parametrize(
    "content",
    [(CASES / "fitbit_steps.json").read_bytes(), "Id,ActivityMinute,Steps\n1,4/12/2016 9:00,5\n"],
)
def test_steps_are_refused_by_name(content, load):
    with pytest.raises(InputError, match="Fitbit, whose steps are not activity counts"):
        load({"export/a.json": content})


@pytest.mark.parametrize(("time", "hour"), [("09:38:00 AM", 9), ("9:38 pm", 21), ("12:38 AM", 0)])
def test_awd_on_a_twelve_hour_clock(time, hour, load):
    counts = load({"a.AWD": f"A\n14-Mar-2024\n{time}\n4\n00\nV1\nF\n5\n6\n"}).actigraphy.counts
    assert counts.index[0] == pd.Timestamp(2024, 3, 14, hour, 38)


@pytest.mark.parametrize("row", [0, 56, 119])
@pytest.mark.parametrize("year", ["2042", "2023", "20224", "0224"])
def test_one_mistyped_year_costs_its_own_row_which_is_named(row, year, load, make):
    table = make.counts_table()
    written = table.astype(str)
    written.loc[row, "timestamp"] = written["timestamp"][row].replace("2024", year)
    session = load({"a.csv": written.to_csv(index=False)})
    assert session.actigraphy.counts.dropna().tolist() == table["activity"].drop(row).tolist()
    assert f"in row {row + 1} under the header" in session.warnings[0]


def test_an_impossible_count_is_a_gap_and_is_named(load, make):
    table = make.counts_table()
    gap = load({"a.csv": table.drop(30).to_csv()}).actigraphy
    table.loc[30, "activity"] = 99_999_999
    session = load({"a.csv": table.to_csv()})
    pd.testing.assert_series_equal(session.actigraphy.counts, gap.counts)
    assert session.actigraphy.total_counts == gap.total_counts
    assert "99,999,999, in row 31" in session.warnings[0]
