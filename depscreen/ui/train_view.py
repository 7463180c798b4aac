"""The Train page. A run belongs to the server, so it outlives a reload of the page."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from depscreen.cohorts.labelling import Labelling
from depscreen.errors import ChoiceNeeded, InputError
from depscreen.io.choices import Choices
from depscreen.io.sources import user_path
from depscreen.models.pack import check_destination
from depscreen.models.registry import SYSTEMS
from depscreen.report.performance_charts import learning_chart
from depscreen.training.job import TrainingJob
from depscreen.training.recipe import Recipe
from depscreen.ui import access, controls, packs, widgets
from depscreen.ui.fields import Store, bound, chosen, remembered
from depscreen.ui.workspace import Workspace

if TYPE_CHECKING:
    from depscreen.training.survey import Survey

_jobs: dict[str, TrainingJob] = {}
"""Each signed-in user's run; on a private server, the one user's."""
_WHOM = {"Everyone": None, "Women only": "female", "Men only": "male"}
_WHAT_IS_NEEDED = (
    "Point at a folder of recordings with a label sheet from Excel, REDCap or Qualtrics, or at "
    "DAIC-WOZ, E-DAIC, LMVD, EATD, MMPsy or Depresjon as downloaded. Training needs at least "
    "**5 depressed people and 5 others**; with so few, its figures are very uncertain. To try it "
    "without a corpus, run `depscreen simulate FOLDER` first."
)
_COLUMNS = {
    "An id": "Such as Subject ID or record_id. Each file's name, or its subfolder's, holds the id.",
    "A score or a label": (
        "A PHQ total such as PHQ9_total, the PHQ's item columns, or label with 0 and 1.\n"
        "Another questionnaire needs its name and cut-off."
    ),
    "Optional": (
        "sex or Gender, age, split, visit; path, where the files' names hold no id; speaker and "
        "face, to say which is the participant."
    ),
}
_LABELLING = {
    "labels": "The sheet",
    "id_column": "Column of ids",
    "score_column": "Column of scores, or FIRST:LAST to add up items",
    "scale": "Questionnaire",
    "visit": "Visit at which the recordings were made",
}


def show(workspace: Workspace) -> None:
    job = _jobs.get(access.user())
    if job is None:
        _set_up(workspace)
    elif job.running:
        _watch(job)
    else:
        _finished(workspace, job)


def _set_up(workspace: Workspace) -> None:
    st.write(_WHAT_IS_NEEDED)
    with st.expander("The columns of a label sheet"):
        widgets.table(_COLUMNS.items())
    typed = st.text_input("Cohort folder", **bound(*remembered(workspace, "cohort")))
    if not typed.strip():
        return
    cohort = access.server_path(typed)
    choices, labelling = controls.untimed_audio(workspace), _labelling(workspace, cohort)
    if found := _check(workspace, cohort, choices, labelling):
        options = ["--one-speaker"] * choices.one_speaker + ["--skip-audio"] * choices.skip_audio
        _start(workspace, cohort, found, [*options, *labelling.options])


def _labelling(workspace: Workspace, cohort: Path) -> Labelling:
    given: dict[str, Any] = {}
    with st.expander("How the label sheet is read"):
        for field, label in _LABELLING.items():
            kept = bound(*remembered(workspace, f"{field}-{cohort}"))
            given[field] = st.text_input(label, placeholder="Worked out", **kept).strip() or None
        kept = bound(*remembered(workspace, f"cut_off-{cohort}", None))
        cut_off = st.number_input("Depressed from a score of", placeholder="10 on the PHQ", **kept)
    if sheet := given["labels"]:
        beside = (cohort if cohort.is_dir() else cohort.parent) / user_path(sheet.strip("\"'"))
        given["labels"] = str(access.server_path(str(beside)))
    return Labelling(**given, cut_off=cut_off)


def _check(
    workspace: Workspace, path: Path, choices: Choices, labelling: Labelling
) -> "Survey | None":
    """Show what the cohort holds, or ask what is unclear."""
    asked = (path, choices, labelling)
    again, place = st.button("Look again"), st.container()  # What follows must keep its place.
    if again or workspace.typed.get("surveyed", (None,))[0] != asked:
        workspace.typed.pop("surveyed", None)
        try:
            with place, widgets.progress_bar("Looking at the cohort") as progress:
                from depscreen.cohorts.registry import open_cohort
                from depscreen.training.survey import survey

                cohort = open_cohort(path, choices, labelling=labelling, within=access.data_root())
                workspace.typed["surveyed"] = asked, survey(cohort, progress=progress)
        except ChoiceNeeded as question:
            _ask(workspace, path, question)
            return None
    found: Survey = workspace.typed["surveyed"][1]
    widgets.table(found.lines.items())
    _people([("Will be skipped", *problem) for problem in found.problems])
    return found


def _ask(workspace: Workspace, cohort: Path, question: ChoiceNeeded) -> None:
    where = "" if question.answers else "Answer under “How the label sheet is read”."
    widgets.panel("notice", question.question, where)
    if question.answers and (answer := st.selectbox("Answer", question.answers, index=None)):
        for field, value in question.answers[answer].items():
            workspace.typed[f"{field}-{cohort}"] = value
        st.rerun()


def _people(rows: Sequence[tuple[str, str, str]]) -> None:
    """Each reason once, with all those to whom it applies."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for what, who, why in rows:
        groups[what, why].append(who)
    widgets.table((what, ", ".join(who), why) for (what, why), who in groups.items())


def _start(workspace: Workspace, cohort: Path, found: "Survey", options: list[str]) -> None:
    """Each option is remembered for its own cohort, and named on the button's line when set."""

    def own(name: str, default: object = "") -> tuple[str, Any, Store]:
        return remembered(workspace, f"{name}-{cohort}", default)

    beside = str(cohort.with_name(f"{cohort.stem}-pack"))
    out = st.text_input("Folder for the new pack", **bound(*own("out", beside)))
    with st.expander("Options"):
        systems = st.multiselect(
            "Systems",
            [name for name in SYSTEMS if name != "expression_cnn"],
            placeholder="The default for every modality that the cohort has",
            **bound(*own("systems", []), "default"),
        )
        whom = st.radio("Train on", horizontal=True, **chosen(*own("whom", "Everyone"), _WHOM))
        cache = st.text_input(
            "Folder to keep transcripts, tracks and features in, so that a cancelled run resumes",
            placeholder="By default they are deleted at the end",
            **bound(*own("cache")),
        )
    recipe = {"systems": [{"system": name} for name in systems]} if systems else {}
    found.check(Recipe.model_validate(recipe | {"only_sex": _WHOM[whom]}))
    widgets.small(f"It will train {', '.join(systems) or 'the default systems'} on {whom.lower()}.")
    if st.button("Start training", type="primary"):
        options += [f"--system={name}" for name in systems]
        options += [f"--only=sex={sex}"] if (sex := _WHOM[whom]) else []
        options += [f"--cache={access.server_path(cache)}"] if cache.strip() else []
        options += [f"--within={root}"] if (root := access.data_root()) else []
        if not out.strip():
            raise InputError("Name a folder for the new pack.")
        check_destination(access.server_path(out), overwrite=False)
        _jobs[access.user()] = TrainingJob(cohort, access.server_path(out), options)
        packs.keep(str(access.server_path(out)), chosen=False)
        st.rerun()


@st.fragment(run_every=1.5)
def _watch(job: TrainingJob) -> None:
    if not job.running:
        st.rerun()
    status = job.status
    widgets.text(f"Training on {job.cohort}")
    st.progress(status.done, status.stage)
    st.caption("Training goes on if you reload this page or use the others.")
    st.button("Cancel", on_click=job.cancel)
    _curves(job)


def _curves(job: TrainingJob) -> None:
    for system, curves in job.status.curves.items():
        widgets.chart(
            learning_chart(f"{system}: a pair of lines for each fit", curves), f"curve-{system}"
        )


def _finished(workspace: Workspace, job: TrainingJob) -> None:
    if job.succeeded:
        widgets.panel("notice", "The pack is ready", f"{job.out}, trained on {job.cohort}")
    else:
        widgets.problem(
            "Training was cancelled. No pack was written." if job.cancelled else job.error
        )
    with st.container(horizontal=True):
        if job.succeeded and st.button("Use this pack", type="primary"):
            packs.use(workspace, str(job.out))
            st.switch_page("pages/performance.py")
        if job.succeeded:
            widgets.download("Download figures and tables", "training.zip", lambda: _zipped(job))
        if st.button("Train another"):
            _jobs.pop(access.user()).discard()
            workspace.typed.pop("surveyed", None)
            st.rerun()
    if job.succeeded:
        widgets.small("The download has each person's prediction by id. It is not in the pack.")
        st.subheader("Who was left out, and whom to check")
        if people := job.status.people:
            _people(people)
        else:
            widgets.text("No one was skipped, and no model declined anyone.")
        st.code(job.report, language=None)
    _curves(job)


def _zipped(job: TrainingJob) -> bytes:
    from depscreen.report.figures import zipped

    return zipped(job.files)
