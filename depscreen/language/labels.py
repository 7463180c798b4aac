"""What the reader can say of a sentence, in the order of its network's outputs."""

from typing import Literal, get_args

Symptom = Literal[
    "interest", "mood", "sleep", "energy", "appetite", "worth", "concentration", "psychomotor",
    "suicide",
]  # fmt: skip
"""The nine items of the PHQ, in its order."""

Stance = Literal["present", "denied", "past", "other"]
"""How a sentence speaks of a symptom. `other` is someone else's, or hypothetical."""

Risk = Literal["stated", "hint", "history"]
Topic = Literal["anxiety", "elation", "grief", "substances", "bodily_cause"]

SYMPTOMS: tuple[Symptom, ...] = get_args(Symptom)
STANCES: tuple[Stance, ...] = get_args(Stance)
RISKS: tuple[Risk, ...] = get_args(Risk)
TOPICS: tuple[Topic, ...] = get_args(Topic)

HEADS = {
    "spoken": len(SYMPTOMS),
    "stance": len(SYMPTOMS) * len(STANCES),
    "degree": len(SYMPTOMS),
    "risk": 1 + len(RISKS),
    "topic": len(TOPICS),
}
"""How many outputs each head has. The first of `risk` is "none"; `degree` is centred on 2."""
