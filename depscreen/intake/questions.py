"""What the guided interview asks, and what a clinician is prompted to."""

from depscreen.language.labels import Symptom

QUESTIONS = (
    "How has your mood been in the last two weeks? Describe it in your own words.",
    "What has been on your mind, and how much have you been worrying?",
    "How have your sleep and your energy been?",
    "How have you been spending your time, and how much have you enjoyed it?",
)

SYMPTOM_QUESTIONS: dict[Symptom, str] = {
    "interest": "Have you lost interest in things that you used to enjoy?",
    "mood": "Have you been feeling low or depressed?",
    "sleep": "Have you had trouble sleeping?",
    "energy": "Have you been feeling tired?",
    "appetite": "Has your appetite changed?",
    "worth": "Have you been feeling guilty or worthless?",
    "concentration": "Have you found it hard to concentrate?",
    "psychomotor": "Have you felt slowed down or restless?",
    "suicide": "Have you had thoughts of killing yourself, or of harming yourself?",
}
"""A yes admits the symptom. None has the PHQ's wording, which would keep it out of the score."""
