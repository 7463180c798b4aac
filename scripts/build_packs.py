"""Rebuild the shipped packs, through the same code as `depscreen train`."""

import argparse
import math
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mode

import numpy as np

from depscreen import load_pack
from depscreen.cli.terminal import progress
from depscreen.cohorts.cohort import Cohort
from depscreen.cohorts.registry import open_cohort
from depscreen.evaluation.metrics import Metrics, auc_estimate
from depscreen.models.card import Corpus, ModelCard
from depscreen.models.pack import MANIFEST, Pack, write_pack
from depscreen.paths import DEMONSTRATION_PACK, MANDARIN_PACK, STARTER_PACK
from depscreen.schema import Modality
from depscreen.simulate.cohort import simulate_cohort
from depscreen.training.assembly import Part, assemble
from depscreen.training.assessment import against
from depscreen.training.evaluate import evaluate
from depscreen.training.recipe import DEFAULT_SYSTEMS, Choice, Recipe
from depscreen.training.train import train
from depscreen.training.workers import workers
from scripts.emotions import measure_expression, train_expression
from scripts.reader.corpora import mood_is_held_out

BEHAVIOUR_CAP = 0.5
REPEATS = 5
PARTS: dict[str, list[Modality]] = {
    "text": ["text"],
    "measures": ["speech", "face_measures"],
    "face": ["face"],
    "motion": ["motion"],
    "expression": ["expression"],
}


def taken_from(pack: Pack, modalities: Sequence[Modality]) -> Part:
    """Some of a pack's models, with whatever was learned from those alone."""
    card, kept = pack.card, set(modalities)
    weights = [each for each in card.weights if each.keys() <= kept]
    fusion = {"fused": card.fused, "fused_test": card.fused_test, "ablation": card.ablation}
    return assemble(
        card.name,
        {modality: card.models[modality] for modality in modalities},
        {modality: pack.model(modality) for modality in modalities},
        weights=weights,
        severity=[rule for rule in card.severity if rule.terms.keys() <= kept],
        held_out=[cohort for cohort in card.held_out if cohort.columns.keys() <= kept],
        seen=card.seen,
        **(fusion if weights else {}),
    )


def joined(name: str, parts: Sequence[Part]) -> Part:
    """Parts from different people as one pack, whose threshold is the prevalence.

    Severity is estimated on the first part's questionnaire alone: scales do not mix.
    """
    cards = [part.card for part in parts]
    scales = {rule.scale for rule in cards[0].severity}
    fusing = next((card for card in cards if card.fused), cards[0])
    return assemble(
        name,
        {modality: facts for card in cards for modality, facts in card.models.items()},
        {modality: model for part in parts for modality, model in part.models.items()},
        weights=[each for card in cards for each in card.weights],
        severity=[rule for card in cards for rule in card.severity if rule.scale in scales],
        fused=fusing.fused,
        fused_test=fusing.fused_test,
        ablation=fusing.ablation,
        held_out=[cohort for card in cards for cohort in card.held_out],
        seen=sorted({digest for card in cards for digest in card.seen}),
    )


def fit(modality: Modality, cohort: Cohort, work: Path, **recipe: object) -> Pack:
    systems = {"systems": [DEFAULT_SYSTEMS[modality]], "pool_splits": True}
    chosen = Recipe.model_validate(systems | recipe)
    trained = train(cohort, chosen, work / "cache", name=modality, progress=progress)
    return write_pack(work / modality, trained.card, trained.models, overwrite=True)


def part(pack: Pack, modality: Modality, **facts: object) -> Part:
    return taken_from(pack, [modality]).with_facts(modality, **facts)


def text(data: Path, work: Path) -> Part:
    """Only the people who had no part in the reader, or in choosing the form of the score."""
    cohort = open_cohort(data / "mood_answers")
    unseen = [each for each in cohort.recordings if mood_is_held_out(each.person)]
    systems = [Choice(system="text", options={"needs_mood_talk": True})]
    return part(
        fit("text", replace(cohort, recordings=unseen), work, repeats=REPEATS, systems=systems),
        "text",
        caveat="Its probabilities were calibrated on typed answers, not on interviews.",
        warnings=("It learned from typed answers in English; few came from people over 65.",),
    )


def measures(data: Path, work: Path) -> Part:
    """The voice and the face, from the same people."""
    pack = fit(
        "speech",
        open_cohort(data / "nevia"),
        work,
        systems=[{"system": "speech_pace"}, {"system": "face_signs"}],
        repeats=REPEATS,
        evidence_caps=dict.fromkeys(PARTS["measures"], BEHAVIOUR_CAP),
    )
    findings = evaluate(open_cohort(data / "eatd"), pack, work / "cache", progress=progress)
    found = findings.held_out.models["speech"].overall
    check = (
        f"External test on {found.people} Mandarin-speaking students (EATD), {found.positives} "
        f"with SDS ≥ 53: AUC {found.auc}. {verdict(found)}."
    )
    known = "Its measures were known to work on these people, so the figures may flatter."
    capped = f"It can change the odds by a factor of {math.exp(BEHAVIOUR_CAP):.1f} at most."
    waves = (
        "Pace differed by about a standard deviation between NEVIA's two waves, so it depends on "
        "the microphone and the room, and it differs between languages."
    )
    return (
        taken_from(pack, PARTS["measures"])
        .with_facts("speech", checks=(known, check), caveat=f"{capped} {waves}")
        .with_facts("face_measures", checks=(known,), caveat=capped)
    )


def verdict(found: Metrics) -> str:
    return "It fails there" if found.auc.low <= 0.5 else "It is better than chance there"


def motion(data: Path, work: Path) -> Part:
    pack = fit("motion", open_cohort(data / "depresjon.zip"), work, folds=0)
    findings = evaluate(open_cohort(data / "outpatients.zip"), pack, work / "cache")
    found = findings.held_out.models["motion"].overall
    check = (
        f"External test on {found.people} psychiatric outpatients, {found.positives} with MADRS "
        f"≥ 20: AUC {found.auc}, specificity {found.specificity}. {verdict(found)}."
    )
    return part(pack, "motion", checks=(check,))


def face(data: Path, work: Path) -> Part:
    if not (work / "faces").exists():
        simulate_cohort(work / "faces", layout="e-daic", people=160, minutes=2, progress=progress)
    return part(fit("face", open_cohort(work / "faces"), work), "face")


def expression(data: Path, work: Path) -> Part:
    model = train_expression(data / "fer2013.zip", progress=progress)
    found = measure_expression(model, data / "fer2013.zip")
    low, high = found.accuracy_ci
    card = ModelCard(
        system="expression_cnn",
        options=model.model_dump(mode="json"),
        summary=model.summary,
        inputs=model.inputs,
        corpus=Corpus(
            name="FER2013",
            outcome="one of seven emotions, not depression",
            population="Pictures of faces gathered from the web, with no person ids.",
            terms="Carrier and Courville, 2013; no licence found",
            kind="stand_in",
        ),
        checks=(
            f"It names the emotion in {found.accuracy:.1%} ({low:.1%} to {high:.1%}) of "
            f"{found.pictures:,} test pictures, leaving out {found.repeats_left_out} that repeat "
            "a training picture. It has never been tested against depression.",
        ),
    )
    return assemble("expression", {"expression": card}, {"expression": model})


BUILDERS: dict[str, Callable[[Path, Path], Part]] = {
    "text": text,
    "measures": measures,
    "face": face,
    "motion": motion,
    "expression": expression,
}


def build_starter(data: Path, work: Path, wanted: list[str]) -> None:
    """Train the wanted models, and keep the others from the pack that is there."""
    old = load_pack(STARTER_PACK) if (STARTER_PACK / MANIFEST).exists() else None
    parts = [
        taken_from(old, PARTS[name]) if old and name not in wanted else build(data, work)
        for name, build in BUILDERS.items()
        if name in wanted or (old and set(PARTS[name]) <= set(old.card.models))
    ]
    starter = joined("starter", parts)
    write_pack(STARTER_PACK, starter.card, starter.models, overwrite=True)


def build_demonstration(work: Path) -> None:
    cohort = work / "demonstration"
    if not cohort.exists():
        simulate_cohort(cohort, people=150, minutes=2.5, effect=1.2, seed=1, progress=progress)
    recipe = Recipe(pool_splits=True)
    trained = train(
        open_cohort(cohort), recipe, work / "cache", name="demonstration", progress=progress
    )
    write_pack(DEMONSTRATION_PACK, trained.card, trained.models, overwrite=True)


def build_mandarin(data: Path, work: Path) -> None:
    """MMPsy's questions adapt to the answers, so their number alone is a strong baseline."""
    recipe = Recipe(systems=(Choice(system="text_multilingual"),))
    trained = train(
        open_cohort(data / "mmpsy"), recipe, work / "cache", name="mandarin", progress=progress
    )
    judged, found = trained.judged[0], trained.card.models["text"].evaluation
    assert found is not None
    words = [overview.inputs.transcript for overview in judged.table.overviews]
    answers = np.array([each.turns if each else 0 for each in words], float)[judged.rows]
    scores, usual = judged.scores(["text"]), mode(answers.tolist())
    alike = scores.where(answers == usual).scored
    rival = against(scores, {"the number of answers alone": answers})
    check = (
        f"Its questions adapted to the answers, and the number of answers alone "
        f"gives AUC {rival[0].auc}. Among the {alike.size} who gave {usual:.0f} answers, "
        f"{alike.positives} of them depressed, the model gives AUC {auc_estimate(alike)}."
    )
    mandarin = trained.with_facts(
        "text",
        evaluation=found.model_copy(update={"baselines": found.baselines + rival}),
        checks=(check,),
        caveat="It learned from adolescents, and has not been shown to work for adults.",
        warnings=("Safety is not checked in Mandarin: read the transcript, and ask directly.",),
    )
    write_pack(MANDARIN_PACK, mandarin.card, mandarin.models, overwrite=True)


def main() -> None:
    everything = [*BUILDERS, "demonstration", "mandarin"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora: see docs/models.md")
    parser.add_argument("--only", nargs="+", choices=everything, default=everything)
    parser.add_argument("--work", type=Path, help="keep simulated cohorts and features here")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, workers(options.jobs):
        work = options.work or Path(scratch)
        if set(options.only) & set(BUILDERS):
            build_starter(options.data, work, options.only)
        if "demonstration" in options.only:
            build_demonstration(work)
        if "mandarin" in options.only:
            build_mandarin(options.data, work)


if __name__ == "__main__":
    main()
