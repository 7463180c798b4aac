"""The researcher's commands: measures, train, evaluate, compare and the like."""

import datetime as dt
import json
import signal
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from depscreen.cli import terminal
from depscreen.cohorts.cohort import Cohort, Problem
from depscreen.cohorts.labelling import Labelling
from depscreen.cohorts.registry import NoCohort, open_cohort
from depscreen.errors import InputError
from depscreen.intake.folders import open_cache
from depscreen.io.outputs import check_outputs, write_whole
from depscreen.io.tables import SUFFIXES
from depscreen.models.pack import check_destination, load_pack, write_pack
from depscreen.report import facts
from depscreen.report.spreadsheet import to_csv
from depscreen.report.wording import DEMONSTRATION
from depscreen.schema import validated
from depscreen.training.assessment import Findings
from depscreen.training.recipe import Choice, Recipe, with_options
from depscreen.training.scratch import scratch_folder
from depscreen.training.status import StatusFile
from depscreen.training.workers import workers


def train(options: Namespace) -> None:
    from depscreen.training import report
    from depscreen.training.train import train as train_cohort

    _check_pack(options.out, options)
    if options.report:
        report.check_report_folder(options.report, options.out, overwrite=options.overwrite)
    check_outputs([options.status], _inputs(options), overwrite=options.overwrite)
    chosen = [Choice(system=name) for name in options.system] or Recipe().systems
    recipe = _recipe(
        options,
        systems=with_options(chosen, _system_options(options)),
        require_all=bool(options.system),
        repeats=options.repeats,
        only_sex=options.only and options.only.removeprefix("sex="),
        learn_weights=not options.equal_weights,
        macro_f1_threshold=options.macro_f1_threshold,
    )
    status = StatusFile(options.status, terminal.progress)
    with _working(options) as (cohort, cache):
        trained = train_cohort(
            cohort,
            recipe,
            cache,
            name=options.out.resolve().name,
            progress=status.progress,
            on_curve=status.add_curve,
        )
        pack = write_pack(options.out, trained.card, trained.models, overwrite=options.overwrite)
        accounts = report.accounts(trained)
        status.account_for(accounts)
        if options.report:
            report.write_report(options.report, trained, pack, cache, progress=status.progress)
    beside = f", and the report {options.report}" if options.report else ""
    _print_findings(
        trained.findings, options, f"Wrote the pack {options.out}{beside}.", accounts=accounts
    )


def measures(options: Namespace) -> None:
    from depscreen.scoring.caseload import find_sessions
    from depscreen.training import measuring

    out, choices = options.out, terminal.choices(options)
    dictionary = out.with_name(f"{out.stem}-dictionary.csv")
    check_outputs([out, dictionary], _inputs(options), overwrite=options.overwrite)
    try:
        wanted = measuring.from_cohort(_open(options), choices)
    except InputError as unclear:
        if _labelling(options) != Labelling() or options.within or not options.cohort.is_dir():
            raise
        if not isinstance(unclear, NoCohort):
            terminal.say(f"The table will have no labels. {unclear}")
        sessions = find_sessions(options.cohort, besides=filter(None, [options.cache]))
        wanted = measuring.from_sessions(sessions, choices)
    with workers(options.jobs, options.dask):
        cache = options.cache and open_cache(options.cache)
        rows = measuring.measure_all(wanted, cache, progress=terminal.progress)
    terminal.say(*measuring.to_tell(rows))
    write_whole(out, to_csv(measuring.measures_table(rows)))
    write_whole(dictionary, to_csv(measuring.dictionary()))
    terminal.say(f"Wrote {out} and {dictionary}.")


def evaluate(options: Namespace) -> None:
    from depscreen.training import evaluate as external

    pack, out = load_pack(options.pack), options.recalibrate
    if out:
        _check_pack(out, options)
    with _working(options) as (cohort, cache):
        if not out:
            findings = external.evaluate(cohort, pack, cache, progress=terminal.progress)
            return _print_findings(findings, options)
        trained = external.recalibrate(
            cohort, pack, cache, name=out.resolve().name, progress=terminal.progress
        )
    write_pack(out, trained.card, trained.models, overwrite=options.overwrite)
    return _print_findings(trained.findings, options, f"Wrote the pack {out}.")


def reference(options: Namespace) -> None:
    from depscreen.scoring.caseload import find_sessions
    from depscreen.training.reference import make_reference

    _check_pack(options.out, options)
    made = make_reference(
        find_sessions(options.folder, besides=filter(None, [options.out, options.cache])),
        load_pack(options.pack),
        terminal.choices(options),
        name=options.out.resolve().name,
        conversation=options.conversation,
        cache=options.cache and open_cache(options.cache),
        progress=terminal.progress,
    )
    write_pack(options.out, made.card, made.models, overwrite=options.overwrite)
    if options.json:
        return terminal.print_json(made.to_dict() | {"pack": str(options.out)})
    return terminal.say(
        *(f"Skipped {who}: {why}" for who, why in made.skipped.items()),
        *(f"Centred the {name} model on {size} sessions." for name, size in made.sessions.items()),
        *made.notes,
        f"Wrote the pack {options.out}. Use it only for recordings of the same kind.",
    )


def compare(options: Namespace) -> None:
    from depscreen.training.compare import compare as run_study

    study = options.study.lower().replace("-", "_")
    out = options.out or Path(f"{study}-{dt.datetime.now():%Y%m%d-%H%M%S}.csv")
    predictions = out.with_name(f"{out.stem}-predictions.csv")
    check_outputs([out, predictions], _inputs(options), overwrite=options.overwrite)
    with _working(options) as (cohort, cache):
        comparison = run_study(
            cohort,
            study,
            _recipe(options, repeats=options.seeds),
            cache,
            options=_system_options(options),
            final=options.final,
            progress=terminal.progress,
        )
    write_whole(out, to_csv(comparison.summary))
    write_whole(predictions, to_csv(comparison.predictions))
    columns = {
        "auc": "AUC",
        "auc_gain": "AUC less the first's",
        "macro_f1": "Macro-F1",
        "mcc": "MCC",
    }
    rows = [
        [row["arm"], str(row.get("people", 0)), *(_interval(row, name) for name in columns)]
        for row in comparison.summary.to_dict("records")
    ]
    terminal.say(
        comparison.method,
        *terminal.table([["", "People", *columns.values()], *rows]),
        *comparison.notes,
        f"Wrote {out} and {predictions}.",
    )


def _interval(row: dict[Any, Any], name: str) -> str:
    value, low, high = (row.get(name + end, float("nan")) for end in ("", "_low", "_high"))
    return f"{value:.2f} ({low:.2f} to {high:.2f})" if low <= high else "not measured"


def attributions(options: Namespace) -> None:
    from depscreen.training.attributions import (
        FIGURES,
        attribution_files,
        cohort_attributions,
        is_simulated,
    )

    out = options.out
    figures = [out.with_name(f"{out.stem}-{kind}.svg") for kind in FIGURES]
    check_outputs([out, *figures], _inputs(options), overwrite=options.overwrite)
    pack = load_pack(options.pack)
    with _working(options) as (cohort, cache):
        table, problems = cohort_attributions(
            cohort.recordings, pack, cache, progress=terminal.progress
        )
    files = attribution_files(table, pack, out.stem)
    for path, content in zip([out, *figures], files.values(), strict=True):
        write_whole(path, content)
    mark = f". {DEMONSTRATION}" if is_simulated(pack) else ""
    terminal.say(
        table.head(10).drop(columns="column").to_string(index=False, float_format="%.3f"),
        *(f"Skipped {who}: {why}" for who, why in problems),
        f"Wrote {out} and its two figures{mark}.",
    )


def simulate(options: Namespace) -> None:
    from depscreen.simulate.cohort import simulate_cohort

    design = {
        name: vars(options)[name] for name in ("layout", "people", "minutes", "effect", "seed")
    }
    with workers(options.jobs, options.dask):
        simulate_cohort(options.folder, progress=terminal.progress, **design)
    terminal.say(f"Wrote {options.people} simulated people to {options.folder}.")


def _inputs(options: Namespace) -> list[Path]:
    """The recordings of a label sheet lie beside it."""
    is_sheet = options.cohort.suffix.lower() in SUFFIXES
    named = options.cohort.parent if is_sheet else options.cohort, options.labels
    return [Path(each) for each in (options.cohort, *named) if each]


def _labelling(options: Namespace) -> Labelling:
    return Labelling(**{name: vars(options)[name] for name in vars(Labelling())})


def _open(options: Namespace) -> Cohort:
    labelling = _labelling(options)
    within = options.within and options.within.resolve()
    return open_cohort(
        options.cohort, terminal.choices(options), labelling=labelling, within=within
    )


@contextmanager
def _working(options: Namespace) -> Iterator[tuple[Cohort, Path]]:
    """The cohort and a cache, with workers running. Features go unless `--cache` keeps them."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cohort = _open(options)
    with (
        scratch_folder() as scratch,
        workers(options.jobs, options.dask),
    ):
        yield cohort, open_cache(options.cache) if options.cache else scratch


def _check_pack(out: Path, options: Namespace) -> None:
    check_destination(out, overwrite=options.overwrite)
    if options.cache and options.cache.resolve().is_relative_to(out.resolve()):
        raise InputError("The cache holds participants' data, so it cannot lie inside the pack.")


def _recipe(options: Namespace, **fields: object) -> Recipe:
    shared = {name: vars(options)[name] for name in ("folds", "seed", "pool_splits")}
    return validated(Recipe, shared | fields)


def _system_options(options: Namespace) -> dict[str, Any]:
    def parse(text: str) -> object:
        try:
            return json.loads(text)
        except ValueError:
            return text

    if malformed := [pair for pair in options.set if "=" not in pair]:
        raise InputError(f"--set takes OPTION=VALUE, and was given {malformed[0]}.")
    return {name: parse(value) for name, value in (pair.split("=", 1) for pair in options.set)}


def _print_findings(
    findings: Findings,
    options: Namespace,
    *closing: str,
    accounts: Mapping[str, Sequence[Problem]] | None = None,
) -> None:
    people = accounts or {"Skipped": findings.problems}
    if options.json:
        listed = {
            what.lower(): [{"participant": who, "reason": why} for who, why in found]
            for what, found in people.items()
        }
        return terminal.print_json(findings.to_dict() | listed)
    lines = ["Simulated people: no figure here is accuracy.", ""] if findings.simulated else []
    for assessment in filter(None, [findings.held_out, findings.test]):
        for name, evaluation in assessment.named().items():
            lines += [f"{name}: {facts.validation(evaluation, simulated=findings.simulated)}"]
            lines += terminal.table(facts.metrics_table(evaluation))
            if evaluation.baselines:
                lines += terminal.table(facts.baselines_table(evaluation))
            lines += [*filter(None, [evaluation.shortcut_warning]), ""]
    lines += [f"{what} {who}: {why}" for what, found in people.items() for who, why in found]
    return terminal.say(*lines, *findings.notes, *closing)
