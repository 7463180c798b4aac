"""Commands that start, list or fetch: app, facts, systems and download."""

import sys
from argparse import Namespace


def app(options: Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    from depscreen.paths import APP

    streamlit(["run", str(APP), *options.extra], prog_name="streamlit")


def facts(options: Namespace) -> None:
    from depscreen.cli.terminal import say
    from depscreen.models.pack import load_pack
    from depscreen.report.facts import model_facts, validation
    from depscreen.report.wording import DEMONSTRATION

    card = load_pack(options.pack).card
    say(
        f"Pack {card.name}, {card.created}, digest {card.digest}",
        *[DEMONSTRATION] * card.demonstration,
    )
    for modality in card.models:
        say(
            "",
            modality,
            *(f"  {name}: {text}" for name, text in model_facts(card, modality).items()),
        )
    if card.fused:
        say("", f"fused: {validation(card.fused, simulated=card.demonstration)}")


def systems(options: Namespace) -> None:
    from depscreen.cli.terminal import say, table
    from depscreen.models.registry import SYSTEMS, create
    from depscreen.training.studies import STUDIES

    rows = [
        [name, model.modality, " ".join(f"{option}={value}" for option, value in model)]
        for name, model in ((name, create(name)) for name in SYSTEMS)
    ]
    say(*table([["System", "Reads", "Options"], *rows]), "", f"Studies: {', '.join(STUDIES)}")


def download(options: Namespace) -> None:
    from depscreen.models.pack import load_pack

    print(
        "Checking the pretrained models, and fetching any that is missing or damaged.",
        file=sys.stderr,
    )
    pack = load_pack(options.pack)
    for modality in pack.card.models:
        pack.model(modality).warm()
    if options.whisper:
        from depscreen.media.whisper_model import load_whisper

        load_whisper()
    if options.face:
        from depscreen.media.face.model_file import read_model

        read_model()
