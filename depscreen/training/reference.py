"""Centre a pack's measures of face and voice on a site's own unlabelled sessions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from depscreen.errors import Declined, DepscreenError, InputError
from depscreen.intake.unattended import read_unattended
from depscreen.io.amounts import counted, listed
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.language.questionnaire import without_questionnaire
from depscreen.models.base import Features
from depscreen.models.linear import LinearModel
from depscreen.models.pack import Pack
from depscreen.progress import Progress, silent
from depscreen.schema import Conversation, Modality
from depscreen.scoring.outcome import CONVERSATION_NAMES, never_counts, other_tracker
from depscreen.session import Session
from depscreen.training.assembly import Part, revised

FEWEST_SESSIONS = 20
_BEHAVIOUR: dict[Modality, str] = {"speech": "voice", "face_measures": "face"}


@dataclass(frozen=True)
class Referenced(Part):
    """`sessions` counts those that each model was centred on. `skipped` says why any were not."""

    sessions: dict[Modality, int]
    skipped: dict[str, str]
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, object]:
        return {"sessions": self.sessions, "skipped": self.skipped, "notes": list(self.notes)}


def make_reference(
    sessions: Mapping[str, Sequence[Source]],
    pack: Pack,
    choices: Choices | Mapping[str, Choices],
    *,
    name: str,
    conversation: Conversation | None = None,
    cache: Path | None = None,
    progress: Progress = silent,
) -> Referenced:
    """`pack` with each model centred that enough of the sessions give input to.

    Whatever has to be transcribed or tracked is kept in `cache`.
    """
    models = {
        modality: model
        for modality in _BEHAVIOUR
        if modality in pack.card.models
        and not never_counts(pack.card.models[modality], pack.card)
        and isinstance(model := pack.model(modality), LinearModel)
    }
    if not models:
        raise InputError(f"The pack {pack.card.name} counts no measures of face or voice.")
    if len(sessions) < FEWEST_SESSIONS:
        raise InputError(
            f"A reference needs {FEWEST_SESSIONS} sessions or more, and there are {len(sessions)}. "
            "Put each in its own subfolder or archive."
        )
    found: dict[Modality, dict[bytes, Features]] = {modality: {} for modality in models}
    kinds, skipped, invented = {conversation}, {}, False
    reviews: list[str] = []
    for done, (who, sources) in enumerate(sessions.items()):
        progress("Measuring sessions", done / len(sessions))
        made = choices if isinstance(choices, Choices) else choices[who]
        try:
            read = read_unattended(sources, made, cache)
            session = without_questionnaire(read.session())
        except (DepscreenError, OSError) as error:
            skipped[who] = str(error)
            continue
        kinds.add(session.conversation)
        reviews += [f"Check {who}: {read.review}"] if read.review else []
        invented |= session.invented
        if refusals := _measure(session, pack, models, found):
            skipped[who] = " ".join(refusals)
    progress("Measuring sessions", 1)
    if len(stated := sorted(filter(None, kinds))) > 1:
        raise InputError(
            f"The sessions include {listed(CONVERSATION_NAMES[kind] for kind in stated)}. "
            "Make a reference of each kind."
        )

    sizes = {modality: len(rows) for modality, rows in found.items()}
    centred = {modality: size for modality, size in sizes.items() if size >= FEWEST_SESSIONS}
    notes = tuple(
        f"No reference was made for the {_BEHAVIOUR[modality]}: it could be measured in "
        f"{counted(size, 'session')}, and {FEWEST_SESSIONS} are needed."
        for modality, size in sizes.items()
        if modality not in centred
    )
    if not centred:
        example = [f"For {who}: {why}" for who, why in skipped.items()][:1]
        raise InputError(" ".join([*notes, *example]))
    part = revised(name, pack)
    for modality, size in centred.items():
        kind = {"conversation": stated[0] if stated else None, "presumed": True}
        part = part.with_facts(
            modality,
            limits=pack.card.models[modality].limits.model_copy(update=kind),
            reference=f"{size} {'invented ' * invented}sessions of {name}",
        )
        part.models[modality] = models[modality].centred_on([*found[modality].values()])
    return Referenced(part.card, part.models, centred, skipped, (*notes, *reviews))


def _measure(
    session: Session,
    pack: Pack,
    models: Mapping[Modality, LinearModel],
    found: dict[Modality, dict[bytes, Features]],
) -> list[str]:
    """Add the session's measures to `found`, or say why one of its inputs cannot be used."""
    inputs = {"speech": session.audio, "face_measures": session.face}
    refusals = [] if any(inputs.values()) else ["It has no audio and no facial features."]
    for modality, model in models.items():
        if not inputs[modality]:
            continue
        try:
            tracker = session.face.tracker if session.face else None
            if reason := other_tracker(pack.card.models[modality], tracker):
                raise Declined(reason)
            features = model.extract(session)
            model.score(features)
            if found[modality].setdefault(features["measures"].tobytes(), features) is not features:
                raise Declined("A recording in it is a copy of another session's.")
        except Declined as refusal:
            refusals.append(str(refusal))
    return list(dict.fromkeys(refusals))
