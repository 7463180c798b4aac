"""The clinician's commands: screen, report, batch, transcribe and track."""

import json
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from depscreen.cli import terminal
from depscreen.cli.second_process import call
from depscreen.errors import InputError
from depscreen.intake import belonging
from depscreen.intake.applicable import check_applicable
from depscreen.intake.assemble import assemble_whole
from depscreen.intake.files import read_files
from depscreen.intake.folders import open_cache
from depscreen.intake.roles import propose_participant
from depscreen.io.outputs import check_outputs, write_whole
from depscreen.io.parts import Sound
from depscreen.io.sources import find_sources
from depscreen.language.quotation import RiskQuotation
from depscreen.models.pack import load_pack
from depscreen.report.offer import offered_pack
from depscreen.report.quotes import Quote
from depscreen.report.summary import summarise
from depscreen.report.wording import ADMITTED, DISCLAIMER, OVERRULED
from depscreen.schema import validated
from depscreen.scoring.early_safety import early_safety, safety_of_anyone
from depscreen.scoring.outcome import Settings
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import Screening, load_result
from depscreen.scoring.screen import screen as screen_session


def screen(options: Namespace) -> None:
    check_outputs(_outputs(options), options.paths, overwrite=options.overwrite)
    settings, record, pack = _settings(options), _record(options), load_pack(options.pack)
    choices, progress = terminal.choices(options), terminal.progress
    intake = read_files(
        find_sources(options.paths),
        face_embedding=pack.card.needs_face_embedding,
        pictures=not choices.skip_video,
        progress=progress,
    )
    try:
        check_applicable(intake, choices)
        session = assemble_whole(intake, choices)
        if options.beside and not (session.face or session.images):
            options.beside.stop()
            options.beside = None
        result = screen_session(
            session,
            pack,
            explain=any([options.json, options.pdf, options.save, session.images]),
            uncounted_charts=any([options.json, options.save, options.uncounted_charts]),
            beside=options.beside,
            progress=progress,
            **settings,
        )
    except Exception:
        _say_unscreened(early_safety(intake, choices), sys.stderr if options.json else sys.stdout)
        raise
    finally:
        progress("", 1)
    _deliver(result.replace(**record), options)


def report(options: Namespace) -> None:
    check_outputs(_outputs(options), [options.result], overwrite=options.overwrite)
    result = load_result(options.result).replace(**_settings(options), **_record(options))
    _deliver(result, options)


def batch(options: Namespace) -> None:
    from depscreen.report.caseload import caseload_table, zip_of_reports
    from depscreen.report.spreadsheet import to_csv
    from depscreen.scoring.caseload import find_sessions, screen_all

    check_outputs([options.out, options.pdfs], [options.folder], overwrite=options.overwrite)
    made = [options.out, options.pdfs, options.cache]
    cases = screen_all(
        find_sessions(options.folder, besides=filter(None, made)),
        load_pack(options.pack),
        terminal.choices(options),
        cache=options.cache and open_cache(options.cache),
        progress=terminal.progress,
        explain=bool(options.pdfs),
        uncounted_charts=False,
        beside=options.beside,
        **_settings(options),
    )
    if flagged := [case.name for case in cases if case.safety_flag]:
        terminal.say(f"Flagged for safety: {', '.join(flagged)}")
    for case in (case for case in cases if case.review):
        terminal.say(f"Check {case.name}: {case.review}")
    table = caseload_table(cases)
    write_whole(options.out, to_csv(table))
    if options.pdfs:
        write_whole(options.pdfs, zip_of_reports(cases))
    counts = ", ".join(
        f"{n} {decision}" for decision, n in table["decision"].value_counts().items()
    )
    terminal.say(f"{counts}. Safety flags: {(table['safety'] == 'FLAG').sum()}. See {options.out}.")


def transcribe(options: Namespace) -> None:
    from depscreen.media.transcribe import transcribe as listen
    from depscreen.media.vtt import to_vtt

    check_outputs([options.out], [options.audio], overwrite=options.overwrite)
    intake = read_files(find_sources(options.audio), pictures=False, progress=terminal.progress)
    if intake.audio is None:
        refusals = (note.detail for note in intake.files if note.status == "refused")
        raise InputError(next(refusals, f"{options.audio} has no sound. Give audio or video."))
    belonging.check_names([name for name, _ in intake.parts(Sound)])
    if not options.one_person:
        belonging.check_one_person(intake)
    transcript = listen(intake.audio, speakers=options.speakers, progress=terminal.progress)
    terminal.progress("", 1)
    _say_unscreened(safety_of_anyone(transcript), sys.stdout)
    write_whole(options.out, to_vtt(transcript))
    terminal.say(
        f"Wrote {len(transcript.turns)} turns to {options.out}. Check them before screening."
    )
    if proposed := propose_participant(transcript):
        terminal.say(
            f"By the wording, the participant is probably {proposed}. If so, screen with "
            f'--participant "{proposed}".'
        )


def track(options: Namespace) -> None:
    from depscreen.media.face.track_csv import describe, write_track

    check_outputs([options.out], [options.video], overwrite=options.overwrite)
    faces = write_track(options.video, options.out, terminal.progress)
    terminal.progress("", 1)
    advice = ["To screen it, name the participant's face with --face-id."] * (len(faces) > 1)
    terminal.say(f"Wrote {options.out}.", *map(describe, faces), *advice)


def _say_unscreened(found: tuple[RiskQuotation, ...], to: TextIO) -> None:
    if quotes := [f"  {Quote.of(each)}" for each in found]:
        terminal.say("Not screened, but these words need a safety review:", *quotes, to=to)


def _settings(options: Namespace) -> dict[str, Any]:
    given = {name: vars(options)[name] for name in Settings.model_fields}
    given = {name: value for name, value in given.items() if value is not None}
    validated(Settings, given)
    return given


def _record(options: Namespace) -> dict[str, object]:
    record: dict[str, object] = {
        name: text.encode(errors="replace").decode()
        for name in ("label", "note")
        if (text := vars(options)[name]) is not None
    }
    if options.phq is not None:
        answers = [answer.strip() or None for answer in options.phq.split(",")]
        record["phq"] = validated(Phq, {"answers": answers})
    return record


def _outputs(options: Namespace) -> list[Path | None]:
    return [options.pdf, options.fhir, options.save]


def _deliver(result: Screening, options: Namespace) -> None:
    """Print first: a file that cannot be written must not hide a safety notice."""
    if options.json:
        terminal.print_json(result.to_dict())
    else:
        terminal.say(_as_text(result))
    if options.save:
        write_whole(options.save, result.to_json())
    if options.pdf:
        charts = options.uncounted_charts
        render = partial(call, "depscreen.report.pdf:render_pdf", result, uncounted_charts=charts)
        pdf = options.beside.submit(render).result() if options.beside else render()
        write_whole(options.pdf, pdf)
    if options.fhir:
        from depscreen.report.fhir import to_fhir

        write_whole(options.fhir, json.dumps(to_fhir(result), indent=1))


def _as_text(result: Screening) -> str:
    def quoted(quotes: tuple[Quote, ...]) -> list[str]:
        return [f"  {quote}" for quote in quotes]

    summary, offer = summarise(result), offered_pack(result)
    skipped = (f"Skipped {name}: {why}" for name, why in result.skipped.items())
    admissions = quoted(summary.admissions)
    questionnaire = [summary.questionnaire, summary.disagreement]
    prompts = [f"  {prompt.subject}. {prompt.ask}" for prompt in summary.prompts]
    paragraphs = [
        summary.banners,
        [str(summary.safety), *quoted(summary.safety.quotes)],
        questionnaire if summary.lead else [],
        [
            f"{summary.probability_title}: {summary.probability}",
            summary.interval,
            summary.verdict,
            summary.reason,
            summary.severity,
            summary.settings,
        ],
        [
            f"{row.name}: {row.state.lower()}. {' '.join(map(str, row.quotes[:1]))}".strip()
            for row in summary.symptoms
        ],
        admissions and [f"{ADMITTED}:", *admissions],
        [f"{offer.reason} To use it, screen again with --pack {offer.pack}."] if offer else [],
        [] if summary.lead else questionnaire,
        prompts and ["What to ask next:", *prompts],
        summary.overruled and [f"{OVERRULED}:", *(f"  {each}" for each in summary.overruled)],
        [
            f"{line.name}: {line.status.lower()}. {line.effect} {line.basis}"
            for line in summary.models
        ],
        [*(": ".join(line) for line in summary.quality), *summary.warnings, *skipped],
        [*summary.limits, DISCLAIMER, summary.pack],
    ]
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in paragraphs)))
