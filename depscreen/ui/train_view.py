"""The Train page. A run belongs to the server, so it outlives a reload of the page."""

import streamlit as st

from depscreen.errors import InputError
from depscreen.models.pack import check_destination
from depscreen.models.registry import SYSTEMS
from depscreen.report.performance_charts import learning_chart
from depscreen.training.job import TrainingJob
from depscreen.training.scratch import scratch_folder
from depscreen.ui import access, controls, packs, widgets
from depscreen.ui.fields import bound, chosen, remembered
from depscreen.ui.workspace import Workspace

_jobs: dict[str, TrainingJob] = {}
"""Each signed-in user's run; on a private server, the one user's."""
_WHOM = {"Everyone": [], "Women only": ["--only=sex=female"], "Men only": ["--only=sex=male"]}


def show(workspace: Workspace) -> None:
    job = _jobs.get(access.user())
    if job is None:
        _set_up(workspace)
    elif job.running:
        _watch(job)
    else:
        _finished(workspace, job)


def _set_up(workspace: Workspace) -> None:
    st.write(
        "Point at DAIC-WOZ, E-DAIC, LMVD, EATD or Depresjon as downloaded, or at a folder with a "
        "`manifest.csv`. To try it without a corpus, run `depscreen simulate FOLDER` first."
    )
    typed = st.text_input("Cohort folder", **bound(*remembered(workspace, "cohort")))
    if not typed.strip():
        return
    cohort = access.server_path(typed)
    choices = controls.untimed_audio(workspace)
    if st.button("Look again") or workspace.typed.get("surveyed", (None,))[0] != (cohort, choices):
        with widgets.progress_bar("Looking at the cohort"), scratch_folder() as cache:
            from depscreen.training.survey import survey

            found = survey(cohort, choices, cache, access.data_root())
        workspace.typed["surveyed"] = (cohort, choices), found
    widgets.table(workspace.typed["surveyed"][1].items())

    beside = str(cohort.with_name(f"{cohort.stem}-pack"))
    out = st.text_input(
        "Folder for the new pack", **bound(*remembered(workspace, f"out-{cohort}", beside))
    )
    with st.expander("Options"):
        systems = st.multiselect(
            "Systems",
            [name for name in SYSTEMS if name != "expression_cnn"],
            placeholder="The default for every modality that the cohort has",
            **bound(*remembered(workspace, "systems", []), "default"),
        )
        whom = st.radio(
            "Train on", horizontal=True, **chosen(*remembered(workspace, "whom", "Everyone"), _WHOM)
        )
        cache = st.text_input(
            "Folder to keep features in, so that a cancelled run resumes",
            placeholder="By default they are deleted at the end",
            **bound(*remembered(workspace, "cache")),
        )
    if st.button("Start training", type="primary"):
        options = [*(f"--system={name}" for name in systems), *_WHOM[whom]]
        options += ["--one-speaker"] * choices.one_speaker + ["--skip-audio"] * choices.skip_audio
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
        widgets.panel("notice", "The pack is ready", str(job.out))
    else:
        widgets.problem(
            "Training was cancelled. No pack was written." if job.cancelled else job.error
        )
    with st.container(horizontal=True):
        if job.succeeded and st.button("Use this pack", type="primary"):
            packs.use(workspace, str(job.out))
            st.switch_page("pages/performance.py")
        if st.button("Train another"):
            _jobs.pop(access.user()).discard()
            workspace.typed.pop("surveyed", None)
            st.rerun()
    _curves(job)
    if job.succeeded:
        st.code(job.report, language=None)
