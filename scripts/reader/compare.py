"""A frozen encoder with small heads against the shipped reader: `python -m scripts.reader.compare`.

Both are scored on the written exchanges that are kept for validation, so this is no accuracy.
"""

import numpy as np
from sentence_transformers import SentenceTransformer
from sklearn.metrics import f1_score
from sklearn.neural_network import MLPClassifier

from depscreen.language.labels import STANCES, SYMPTOMS
from depscreen.language.reader import read
from scripts.reader.examples import ENDINGS, SYMPTOM_CODES, Example, written
from scripts.reader.measure import transcript_of
from scripts.reader.network import ENCODER

MARKS = ["alarm", *((symptom, stance) for symptom in SYMPTOMS for stance in STANCES)]


def labelled(example: Example) -> list[bool]:
    codes = {code for labels in example.codes for code in labels}
    found = {(SYMPTOM_CODES[c[:-1]], ENDINGS[c[-1]]) for c in codes if c[-1] in ENDINGS}
    return [bool(codes & {"stated", "hint"}), *(mark in found for mark in MARKS[1:])]


def marked(example: Example) -> list[bool]:
    reading = read(transcript_of([example]))
    found = {(mention.symptom, mention.stance) for _, mention in reading.mentions()}
    alarm = any(quotation.kind != "history" for quotation in reading.safety or ())
    return [alarm, *(mark in found for mark in MARKS[1:])]


if __name__ == "__main__":
    examples = [each for each in written() if not any(each.earlier)]
    unseen = np.array([each.validates for each in examples])
    labels = np.array([labelled(each) for each in examples])
    vectors = 10 * SentenceTransformer(ENCODER).encode(
        [" ".join([each.question, *each.sentences]) for each in examples]
    )
    heads = MLPClassifier((256,), max_iter=40, random_state=0)
    guesses = {
        "Frozen": heads.fit(vectors[~unseen], labels[~unseen]).predict(vectors[unseen]),
        "Tuned": np.array([marked(each) for each in examples if each.validates]),
    }
    for name, guess in guesses.items():
        alarms = f1_score(labels[unseen, 0], guess[:, 0])
        symptoms = f1_score(labels[unseen, 1:], guess[:, 1:], average="micro")
        print(f"{name}, {unseen.sum()} exchanges: F1 {symptoms:.2f} symptoms, {alarms:.2f} alarms")
