"""The researcher's commands: train, evaluate, reference, compare, attributions and simulate."""

import datetime as dt
import json
import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from depscreen.cli import terminal
from depscreen.cohorts.cohort import Cohort
from depscreen.cohorts.registry import open_cohort
from depscreen.errors import InputError
from depscreen.io.outputs import check_outputs, write_whole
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
    from depscreen.training.train import train as train_cohort

    _check_pack(options.out, options)
    check_outputs([options.status], [options.cohort], overwrite=options.overwrite)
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
    write_pack(options.out, trained.card, trained.models, overwrite=options.overwrite)
    _print_findings(trained.findings, options, f"Wrote the pack {options.out}.")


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

    check_destination(options.out, overwrite=options.overwrite)
    made = make_reference(
        find_sessions(options.folder, besides=[options.out]),
        load_pack(options.pack),
        terminal.choices(options),
        name=options.out.resolve().name,
        conversation=options.conversation,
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
    check_outputs([out, predictions], [options.cohort], overwrite=options.overwrite)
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
    from depscreen.report.explanation_charts import bars
    from depscreen.report.svg_chart import to_svg
    from depscreen.training.attributions import cohort_attributions

    figures = {
        kind: options.out.with_name(f"{options.out.stem}-{kind}.svg")
        for kind in ("absolute", "signed_depressed")
    }
    check_outputs([options.out, *figures.values()], [options.cohort], overwrite=options.overwrite)
    pack = load_pack(options.pack)
    with _working(options) as (cohort, _):
        table, problems = cohort_attributions(cohort, pack, progress=terminal.progress)
    write_whole(options.out, to_csv(table))
    mark = f". {DEMONSTRATION}" if pack.card.models["face"].corpus.kind == "simulated" else ""
    titles = ("Mean total influence", "Mean direction in the depressed")
    for (kind, path), title in zip(figures.items(), titles, strict=True):
        values = table.set_index("name")[kind].dropna().to_dict()
        chart = bars(title + mark, values, signed=kind != "absolute")
        write_whole(path, to_svg(chart, width_in=7))
    terminal.say(
        table.head(10).drop(columns="column").to_string(index=False, float_format="%.3f"),
        *(f"Skipped {who}: {why}" for who, why in problems),
        f"Wrote {options.out} and its two figures{mark}.",
    )


def simulate(options: Namespace) -> None:
    from depscreen.simulate.cohort import simulate_cohort

    design = {
        name: vars(options)[name] for name in ("layout", "people", "minutes", "effect", "seed")
    }
    with workers(options.jobs, options.dask):
        simulate_cohort(options.folder, progress=terminal.progress, **design)
    terminal.say(f"Wrote {options.people} simulated people to {options.folder}.")


@contextmanager
def _working(options: Namespace) -> Iterator[tuple[Cohort, Path]]:
    """The cohort and a cache, with workers running. Features go unless `--cache` keeps them."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    within = options.within and options.within.resolve()
    cohort = open_cohort(options.cohort, terminal.choices(options), within=within)
    with (
        scratch_folder() as scratch,
        workers(options.jobs, options.dask),
    ):
        yield cohort, options.cache or scratch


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


def _print_findings(findings: Findings, options: Namespace, *closing: str) -> None:
    if options.json:
        return terminal.print_json(findings.to_dict())
    lines = ["Simulated people: no figure here is accuracy.", ""] if findings.simulated else []
    for assessment in filter(None, [findings.held_out, findings.test]):
        for name, evaluation in assessment.named().items():
            lines += [f"{name}: {facts.validation(evaluation, simulated=findings.simulated)}"]
            lines += terminal.table(facts.metrics_table(evaluation))
            if evaluation.baselines:
                lines += terminal.table(facts.baselines_table(evaluation))
            lines += [*filter(None, [evaluation.shortcut_warning]), ""]
    skipped = (f"Skipped {who}: {why}" for who, why in findings.problems)
    return terminal.say(*lines, *skipped, *findings.notes, *closing)
