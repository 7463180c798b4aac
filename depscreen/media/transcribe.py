"""A timed transcript of a recording, in sentences, with a proposal of who said each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from depscreen.errors import InputError
from depscreen.media.channels import separate_sides
from depscreen.media.speakers import tell_apart
from depscreen.media.words import TimedWord, hear_words
from depscreen.progress import Progress, silent
from depscreen.session import Audio, Transcript, Turn

Run = tuple[int, Sequence[TimedWord]]
"""A speaker's number, and words that they said one after another."""

# Long, because a hesitation must not part "I am not" from what follows it.
_ENDING_PAUSE_S = 2.5
_MAX_TURN_WORDS = 45
_MIN_SPLIT_WORDS = 8
_COMMA_S = 0.2
_SHORTEST_TURN_S = 0.02


def transcribe(
    audio: Audio, *, speakers: int | None = None, progress: Progress = silent
) -> Transcript:
    """Whisper's transcript, which has no turns where nobody speaks. No turn has a role yet.

    With `speakers=1` the turns have no speaker. Otherwise "Speaker 1" speaks first, and there is
    a "Speaker 2" if a second voice is found. `speakers=2` says that there is one to find.
    """
    if speakers not in (None, 1, 2):
        raise InputError(f"Speech to text tells apart one or two speakers, not {speakers}.")
    progress("Finding the speech", 0.0)
    runs = [] if speakers == 1 else _by_channel(audio, progress)
    runs = runs or _by_voice(audio, speakers, progress)
    said = [(sentence, number) for number, words in runs for sentence in sentences(words)]
    said.sort(key=lambda entry: entry[0][0].start_s)
    names: dict[int, str] = {}
    turns = []
    for words, number in said:
        name = names.setdefault(number, f"Speaker {len(names) + 1}")
        text, start_s = "".join(word.text for word in words).strip(), words[0].start_s
        end_s = max(words[-1].end_s, start_s + _SHORTEST_TURN_S)
        turns.append(Turn(text, start_s, end_s, None if speakers == 1 else name))
    progress("Transcribed", 1.0)
    return Transcript(tuple(turns))


def sentences(words: Sequence[TimedWord]) -> Iterator[Sequence[TimedWord]]:
    """One speaker's words, parted at sentence ends and long pauses, and where one runs on."""
    ends = [
        position
        for position, (word, following) in enumerate(pairwise(words), 1)
        if word.ends_sentence or following.start_s - word.end_s > _ENDING_PAUSE_S
    ]
    for start, end in pairwise([0, *ends, len(words)]):
        while end - start > _MAX_TURN_WORDS:
            places = range(
                start + _MIN_SPLIT_WORDS, min(start + _MAX_TURN_WORDS, end - _MIN_SPLIT_WORDS) + 1
            )
            cut = max(reversed(places), key=lambda place: _break_s(*words[place - 1 : place + 1]))
            yield words[start:cut]
            start = cut
        if end > start:
            yield words[start:end]


def _break_s(word: TimedWord, following: TimedWord) -> float:
    """The pause between two words, with a comma counted as a little more."""
    return following.start_s - word.end_s + _COMMA_S * word.ends_clause


def _by_channel(audio: Audio, progress: Progress) -> list[Run]:
    """A speaker for each channel, or nothing unless they are separate and both hold words."""
    if audio.channels is None:
        return []
    heard: list[list[TimedWord]] = []

    def report(stage: str, done: float) -> None:
        progress(stage, (len(heard) + done) / 2)

    for side in separate_sides(audio.channels):
        heard.append(hear_words(side, progress=report))
    if not all(heard):
        return []
    return [
        (number, run)
        for number, words in enumerate(heard)
        for run in between_replies(words, heard[1 - number])
    ]


def between_replies(
    words: Sequence[TimedWord], others: Sequence[TimedWord]
) -> list[Sequence[TimedWord]]:
    """One channel's words, parted at each pause in which the other speaker says a whole word.

    Words said over the speaker part nothing, so an "mm-hm" leaves a sentence whole.
    """
    starts_s = [word.start_s for word in words]
    cuts = {0, len(words)}
    for other in others:
        place = bisect_left(starts_s, other.end_s)
        if place and words[place - 1].end_s <= other.start_s:
            cuts.add(place)
    return [words[start:end] for start, end in pairwise(sorted(cuts))]


def _by_voice(audio: Audio, speakers: int | None, progress: Progress) -> list[Run]:
    words = hear_words(audio.samples, progress=progress)
    if speakers == 1:
        return [(0, words)]
    labels = tell_apart(audio.samples, words, known_two=speakers == 2)
    return [
        (int(label), [words[position] for position in positions])
        for label, positions in groupby(range(len(words)), key=labels.__getitem__)
    ]
