"""The clinician's commands: screen, report, batch and transcribe."""

import json
from argparse import Namespace
from typing import Any

from depscreen.cli import terminal
from depscreen.errors import InputError
from depscreen.intake.assemble import read_session
from depscreen.intake.files import read_files
from depscreen.io.sources import find_sources
from depscreen.models.pack import load_pack
from depscreen.report.summary import Quote, summarise
from depscreen.report.wording import ADMITTED, DISCLAIMER
from depscreen.schema import validated
from depscreen.scoring.outcome import Settings
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import Screening, load_result
from depscreen.scoring.screen import screen as screen_session


def screen(options: Namespace) -> None:
    terminal.check_outputs([options.pdf, options.fhir, options.save], options.paths)
    settings, record, pack = _settings(options), _record(options), load_pack(options.pack)
    session = read_session(
        find_sources(options.paths),
        terminal.choices(options),
        face_embedding=pack.card.needs_face_embedding,
        progress=terminal.progress,
    )
    explain = any([options.json, options.pdf, options.save, session.images])
    result = screen_session(session, pack, explain=explain, progress=terminal.progress, **settings)
    terminal.progress("", 1)
    _deliver(result.replace(**record), options)


def report(options: Namespace) -> None:
    terminal.check_outputs([options.pdf, options.fhir, options.save], [options.result])
    result = load_result(options.result).replace(**_settings(options), **_record(options))
    _deliver(result, options)


def batch(options: Namespace) -> None:
    from depscreen.report.caseload import caseload_table, zip_of_reports
    from depscreen.report.spreadsheet import to_csv
    from depscreen.scoring.caseload import find_sessions, screen_all

    terminal.check_outputs([options.out, options.pdfs], options.folder.glob("*/"))
    cases = screen_all(
        find_sessions(options.folder, besides=filter(None, [options.out, options.pdfs])),
        load_pack(options.pack),
        terminal.choices(options),
        progress=terminal.progress,
        explain=bool(options.pdfs),
        **_settings(options),
    )
    table = caseload_table(cases)
    options.out.write_bytes(to_csv(table))
    if options.pdfs:
        options.pdfs.write_bytes(zip_of_reports(cases))
    counts = ", ".join(
        f"{n} {decision}" for decision, n in table["decision"].value_counts().items()
    )
    terminal.say(f"{counts}. Safety flags: {(table['safety'] == 'FLAG').sum()}. See {options.out}.")


def transcribe(options: Namespace) -> None:
    from depscreen.media.transcribe import transcribe as listen
    from depscreen.media.vtt import to_vtt

    terminal.check_outputs([options.out], [options.audio])
    if options.out.exists() and not options.overwrite:
        raise InputError(f"{options.out} exists, and may hold corrections. Use --overwrite.")
    intake = read_files(find_sources(options.audio), progress=terminal.progress)
    if intake.audio is None:
        refusals = (note.detail for note in intake.files if note.status == "refused")
        raise InputError(next(refusals, f"{options.audio} has no sound. Give audio or video."))
    transcript = listen(intake.audio, speakers=options.speakers, progress=terminal.progress)
    terminal.progress("", 1)
    options.out.write_text(to_vtt(transcript), encoding="utf-8")
    terminal.say(
        f"Wrote {len(transcript.turns)} turns to {options.out}. Check them before screening."
    )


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


def _deliver(result: Screening, options: Namespace) -> None:
    if options.save:
        options.save.write_text(result.to_json(), encoding="utf-8")
    if options.pdf:
        from depscreen.report.pdf import render_pdf

        options.pdf.write_bytes(render_pdf(result, uncounted_charts=options.uncounted_charts))
    if options.fhir:
        from depscreen.report.fhir import to_fhir

        options.fhir.write_text(json.dumps(to_fhir(result), indent=1))
    if options.json:
        terminal.print_json(result.to_dict())
    else:
        terminal.say(_as_text(result))


def _as_text(result: Screening) -> str:
    def quoted(quotes: tuple[Quote, ...]) -> list[str]:
        return [f"  {quote}" for quote in quotes]

    summary = summarise(result)
    skipped = (f"Skipped {name}: {why}" for name, why in result.skipped.items())
    admissions = quoted(summary.admissions)
    paragraphs = [
        summary.banners,
        [summary.safety.title, summary.safety.detail, *quoted(summary.safety.quotes)],
        [
            f"{summary.probability_title}: {summary.probability}",
            summary.verdict,
            summary.reason,
            summary.settings,
        ],
        admissions and [f"{ADMITTED}:", *admissions],
        [summary.questionnaire, summary.disagreement],
        [
            f"{line.name}: {line.status.lower()}. {line.effect} {line.basis}"
            for line in summary.models
        ],
        [*(": ".join(line) for line in summary.quality), *summary.warnings, *skipped],
        [*summary.limits, DISCLAIMER, summary.pack],
    ]
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in paragraphs)))
