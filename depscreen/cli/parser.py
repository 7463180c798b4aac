"""Every command's arguments. Nothing heavy is imported here, so that `--help` is instant."""

import argparse
import datetime as dt
from pathlib import Path
from typing import Any, NoReturn

from depscreen import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="depscreen",
        description="Research use. An estimate from a screening model, not a diagnosis.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, run, summary, groups in _COMMANDS:
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=run)
        for add in groups:
            add(command)
    return parser


def _argument(*names: str, **options: Any) -> Any:
    return lambda parser: parser.add_argument(*names, **options)


def _flag(name: str, summary: str) -> Any:
    return _argument(name, action="store_true", help=summary)


def _file(name: str, summary: str, **options: Any) -> Any:
    return _argument(name, type=Path, help=summary, **{"metavar": "FILE", **options})


def _choices(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("who the participant is").add_argument
    add("--participant", metavar="NAME", help="the participant's name in the transcript")
    add("--one-person", action="store_true", help=_ONE_PERSON)
    add("--one-speaker", action="store_true", help="only the participant speaks in the audio")
    add("--skip-audio", action="store_true", help="leave the audio out")
    add("--face-id", type=int, metavar="N", help="the participant's face, of several")
    add("--video-face", type=int, metavar="N", help="the participant's face in a video")
    add("--skip-video", action="store_true", help="leave the pictures of a video out")
    add("--fps", type=float, help="frames a second, for OpenFace output without times")
    add("--day-first", action="store_const", const=True, help="dates are day/month")
    add("--month-first", dest="day_first", action="store_const", const=False, help="month/day")
    add("--device", metavar="NAME", help="the watch, where its table does not name it")


def _settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("how the result is read").add_argument
    add("--threshold", type=float, metavar="T", help="between 0 and 1; by default the pack's")
    add("--prevalence", type=float, metavar="P", help="between 0 and 1; by default 0.1")
    add("--fusion", choices=("evidence", "soft_vote"))
    add("--setting", choices=("general", "specialist"), help="the care setting")
    add(
        "--conversation",
        choices=("relaxed", "clinical"),
        help="what kind was recorded; the starter counts face and voice only in a relaxed one",
    )
    add("--date", type=dt.date.fromisoformat, help="of the interview, YYYY-MM-DD; by default today")


def _outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the record").add_argument
    add("--label", help="the participant's label")
    add("--note", help="the clinician's note")
    add("--phq", metavar="0,1,,3,…", help="8 or 9 answers from 0 to 3; leave a missing one empty")
    add("--json", action="store_true", help="print JSON")
    add("--pdf", type=Path, metavar="FILE", help="write the report")
    add("--uncounted-charts", action="store_true", help="put uncounted models' charts in the PDF")
    add("--fhir", type=Path, metavar="FILE", help="write a FHIR Bundle")
    add("--save", type=Path, metavar="FILE", help="write the whole result, to open again")
    _OVERWRITE(parser)


def _workers(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("where the work runs").add_argument
    add("--jobs", type=int, metavar="N", help="processes; by default one a core, up to 8")
    add("--dask", metavar="ADDRESS", help="an existing Dask scheduler that sees the same files")


def _labelling(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the label sheet, where it is unclear").add_argument
    add("--labels", metavar="FILE", help="the sheet, as CSV or .xlsx")
    add("--id-column", metavar="HEADING", help="the ids that the files' names hold")
    add("--score-column", metavar="HEADING", help="the total, or FIRST:LAST to add up items")
    add("--scale", metavar="NAME", help="the questionnaire, if it is not the PHQ")
    add("--cut-off", type=float, metavar="N", help="depressed from this score; the PHQ's is 10")
    add("--visit", metavar="NAME", help="the visit or REDCap event whose scores to use")


def _cohort(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cohort", type=Path, help="a folder, a zip or a label sheet")
    _CACHE(parser)
    parser.add_argument("--within", type=Path, metavar="FOLDER", help="read no file outside this")
    _labelling(parser)
    _choices(parser)
    _workers(parser)


def _folds(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("evaluation").add_argument
    add("--folds", type=int, default=5, help="by default 5; 0 leaves one person out")
    add("--seed", type=int, default=0)
    add("--pool-splits", action="store_true", help="put the official test split into the folds")
    add("--set", action="append", default=[], metavar="OPTION=VALUE", help="a system's option")


def _training(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--system", action="append", default=[], metavar="NAME", help="see `depscreen systems`")
    add("--only", choices=("sex=female", "sex=male"), help="train and evaluate on one sex")
    add("--repeats", type=int, default=1, help="of the folds")
    add("--equal-weights", action="store_true", help="do not learn fusion weights")
    add("--macro-f1-threshold", action="store_true", help="choose one for a lone model too")
    add("--report", type=Path, metavar="FOLDER", help="write figures, metrics and predictions")
    add("--status", type=Path, metavar="FILE", help="keep progress in this JSON file")


def _simulation(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, help="a new folder")
    add("--layout", choices=("daic-woz", "e-daic"), default="daic-woz")
    add("--people", type=int, default=60)
    add("--minutes", type=float, default=3)
    add("--effect", type=float, default=1.5, help="in standard deviations; 0 plants none")
    add("--seed", type=int, default=0)


_PACK = _argument(
    "--pack", metavar="P", help="a pack's folder, starter (the default), demonstration or mandarin"
)
_CACHE = _file("--cache", "keep transcripts, tracks and features, to resume", metavar="FOLDER")
_JSON = _flag("--json", "print JSON")
_ONE_PERSON = "files of different names are all of one interview"
_OVERWRITE = _flag("--overwrite", "replace what is there, unless it is an input")

_COMMANDS = (
    ("app", "tools:app", "Open the dashboard. Further options go to Streamlit.", ()),
    (
        "screen",
        "clinic:screen",
        "Screen one participant's session.",
        (
            _argument(
                "paths", nargs="+", type=Path, metavar="PATH", help="files, folders or archives"
            ),
            _PACK,
            _choices,
            _settings,
            _outputs,
        ),
    ),
    (
        "report",
        "clinic:report",
        "Open a saved result.",
        (_file("result", "from --save or the Report page"), _settings, _outputs),
    ),
    (
        "batch",
        "clinic:batch",
        "Screen a caseload: each subfolder or archive is one session.",
        (
            _argument("folder", type=Path),
            _file("--out", "the table, as CSV", required=True),
            _file("--pdfs", "a zip of the reports"),
            _CACHE,
            _OVERWRITE,
            _PACK,
            _choices,
            _settings,
        ),
    ),
    (
        "transcribe",
        "clinic:transcribe",
        "Make a timed transcript of a recording.",
        (
            _file("audio", "audio or video", metavar="AUDIO"),
            _file("--out", "the transcript, as WebVTT", required=True),
            _argument("--speakers", type=int, choices=(1, 2), help="by default, worked out"),
            _argument("--one-person", action="store_true", help=_ONE_PERSON),
            _OVERWRITE,
        ),
    ),
    (
        "track",
        "clinic:track",
        "Measure head pose, gaze, smiles and blinks in a video.",
        (
            _argument("video", type=Path, metavar="VIDEO"),
            _file("--out", "the track, as CSV", required=True),
            _OVERWRITE,
        ),
    ),
    (
        "measures",
        "research:measures",
        "Write a row of measures for each session, and their data dictionary.",
        (
            _cohort,
            _file("--out", "the table, as CSV; the dictionary goes beside it", required=True),
            _OVERWRITE,
        ),
    ),
    (
        "train",
        "research:train",
        "Train and evaluate a pack on a cohort.",
        (
            _cohort,
            _file("--out", "the new pack", required=True, metavar="PACK"),
            _OVERWRITE,
            _training,
            _folds,
            _JSON,
        ),
    ),
    (
        "evaluate",
        "research:evaluate",
        "Score a pack on another cohort.",
        (
            _cohort,
            _PACK,
            _file("--recalibrate", "write a pack calibrated on it", metavar="PACK"),
            _OVERWRITE,
            _JSON,
        ),
    ),
    (
        "reference",
        "research:reference",
        "Centre a pack's face and voice measures on 20 or more of your own sessions of one kind.",
        (
            _argument("folder", type=Path, help="each subfolder or archive is one session"),
            _file("--out", "the new pack", required=True, metavar="PACK"),
            _argument("--conversation", choices=("relaxed", "clinical"), help="their kind"),
            _CACHE,
            _OVERWRITE,
            _PACK,
            _choices,
            _JSON,
        ),
    ),
    (
        "compare",
        "research:compare",
        "Run one of the papers' studies on a cohort.",
        (
            _cohort,
            _argument("--study", required=True, metavar="NAME", help="see `depscreen systems`"),
            _argument(
                "--seeds", type=int, default=3, help="how many to average over; by default 3"
            ),
            _flag("--final", "score the official test split instead of the folds"),
            _file("--out", "the table, as CSV; the predictions go beside it"),
            _OVERWRITE,
            _folds,
        ),
    ),
    (
        "attributions",
        "research:attributions",
        "Average the face model's integrated gradients over a cohort.",
        (
            _cohort,
            _PACK,
            _file("--out", "the table, as CSV; the figure goes beside it", required=True),
            _OVERWRITE,
        ),
    ),
    ("simulate", "research:simulate", "Write a simulated cohort.", (_simulation, _workers)),
    ("facts", "tools:facts", "Print a pack's Model Facts.", (_PACK,)),
    ("systems", "tools:systems", "List the systems, their options and the studies.", ()),
    (
        "download",
        "tools:download",
        "Fetch the pretrained models, to work without a network.",
        (
            _PACK,
            _flag("--whisper", "the speech-to-text model too"),
            _flag("--face", "the face model, for video and photos, too"),
        ),
    ),
)
