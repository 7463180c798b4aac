"""Finding what is plainly an interviewer's question in a transcript without speakers.

Giving the participant's words away is the worse mistake, since the safety check would miss them.
So a question counts only if it is put to "you", asks "Any ...?" as a clinician does, or gets a
plain yes or no, and not if its speaker talks of themselves.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from depscreen.session import Role

_YOU = r"(?:you|your|yourself)\b"
_AUXILIARY = r"(?:do|does|did|are|is|was|were|have|has|had|can|could|would|will)(?:n't)?"
_ASKING = r"(?:what|how|why|when|where|who|which)(?:'s|'re|'d)?"
_LEAD_IN = (
    r"(?:(?:and|so|okay|ok|now|right|well|um|uh|alright|all right|great|good|cool|hi|hello|please"
    r"|i see|thanks|thank you|(?:over|in|during) the (?:last|past) (?:\w+ )?(?:weeks?|months?))"
    r"[,.]? )*"
)
_QUESTION = re.compile(
    rf"{_LEAD_IN}(?:"
    rf"{_AUXILIARY} {_YOU}"
    rf"|{_ASKING}(?: \w+){{0,3}}? {_AUXILIARY} {_YOU}"
    rf"|(?:what|how|where|who)(?:'s| about| brings| brought| made| makes| got| helps) {_YOU}"
    rf"|(?:when was|when's) the last time you|what(?:'s| is| are) (?:one|some)\b.{{0,30}} {_YOU}"
    rf"|is there anything(?: else)? (?:that )?you|who's someone\b.* {_YOU}"
    r")"
)
_INVITATION = re.compile(
    rf"{_LEAD_IN}(?:(?:(?:can|could|would|will) you (?:please )?)?"
    r"(?:tell me (?:about|more|a (?:little|bit)|how you|what you)|give me an example"
    r"|describe (?:your|how you|a time))|how can i help|what can i do for you"
    r"|i'd (?:like|love) to (?:ask you|hear (?:all |more )?about (?:it|you))|i'm ellie"
    r"|thanks for coming in)"
)
_ADDRESSED = re.compile(rf"\b{_AUXILIARY} {_YOU}|\byour(?:self)?\b|^{_LEAD_IN}any(?:thing else)?\b")
_ASKING_LEAVE = re.compile(
    r"\b(?:(?:can|could|may) i (?:just )?(?:ask|check|confirm)|tell me|i mean"
    r"|i (?:have|need|want|would like|like) to (?:ask|check))\b"
)
_ABOUT_SELF = re.compile(r"\b(?:i|me|my|myself|mine|we|our)\b")
_RHETORICAL = re.compile(
    r"\b(?:you know(?: what| how| that feeling|\W*$)|you (?:mean|believe it|imagine|see\W*$)"
    r"|what (?:can|do) you do\W*$|what are you (?:gonna|going to|supposed to) do\W*$"
    r"|how (?:do|can|are) you (?:even|supposed|go on|keep going|live|say)|you ever just"
    r"|(?:would|could) you (?:want|like|bear|live|cope|blame)\b.*\b(?:this|that)|like this\W*$"
    r"|(?:the|any) point|\bany (?:wonder|reason to|ideas?)\b"
    r"|(?:can|could) you (?:repeat|say that)|how about you(?:rself)?\W*$)"
)
_REPORTING = re.compile(
    r"\b(?:said|says?|asks?|asked|asking|think|thinking|thought|like|goes|myself|tells? me)[,:]?$"
)
_ANSWER_STARTS = re.compile(
    r"(?<!that)(?<!when)(?<!what)(?<! if) "
    r"(?=(?:i|i'm|i've|i'd|my|yes|yeah|yep|no|nope|not really|never|um|uh)\b)"
)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_PLAIN_REPLY = re.compile(
    r"(?i)\W*(?:(?:um|uh|well|oh)\W+)*(?:yes|yeah|yep|no|nope|never|none|not (?:at all|really)"
    r"|sometimes|several days|more than half the days|nearly every day)(?:[,.!]|$)"
)
_LONGEST_UNMARKED_QUESTION = 20
_MOST_ROWS_A_QUESTION = 6

_Pieces = list[tuple[Role, str]]

_WHOLE_PROMPTS = re.compile(
    rf"{_LEAD_IN}(?:how are you(?: doing| feeling)?(?: today)?|where are you from(?: originally)?"
    r"|how have you been feeling(?: lately| recently)?|what do you do (?:now|to relax)"
    r"|how easy is it for you to get a good night's sleep|do you travel a lot"
    r"|have you (?:ever )?been diagnosed with (?:depression|ptsd|p_t_s_d)"
    r"|when was the last time you felt really happy|what(?:'s| is) your dream job"
    r"|how would your best friend describe you|what are you most proud of(?: in your life)?)"
    r"(?= (?:good|fine|okay|ok|great|well|pretty|not|it's|very|really|oh|tired|bad)\b)"
)
"""Stock prompts, after which an answer can be told from its first word alone."""


def split_rows(rows: Sequence[str]) -> list[_Pieces]:
    """`split_roles` for each row, following a question that runs on as subtitles cut it."""
    splits = [split_roles(row, following) for row, following in pairwise([*rows, ""])]
    for index, pieces in enumerate(splits):
        if pieces and pieces[-1][0] == "interviewer" and pieces[-1][1][-1] not in ".?!":
            rest = _rest_of_question(rows[index + 1 : index + _MOST_ROWS_A_QUESTION])
            splits[index + 1 : index + 1 + len(rest)] = rest
    return splits


def _rest_of_question(rows: Sequence[str]) -> list[_Pieces]:
    """The rows up to the question mark, or none if a new sentence or an answer comes first."""
    rest: list[_Pieces] = []
    for row in rows:
        start, *after = _SENTENCE_END.split(row, maxsplit=1)
        if not row[:1].islower() or _ABOUT_SELF.search(start.lower()) or start[-1] in ".!":
            break
        rest.append([("interviewer", start), *split_roles("".join(after))])
        if start.endswith("?"):
            return rest
    return []


def split_roles(text: str, following: str = "") -> _Pieces:
    """The text in order, in runs of the interviewer's questions and the participant's words."""
    pieces: _Pieces = []
    quoting = False
    for sentence, reply in pairwise([*_SENTENCE_END.split(text), following]):
        answered = bool(_PLAIN_REPLY.match(reply))
        cut = 0 if quoting else _question_length(sentence, answered=answered)
        pieces += [("interviewer", sentence[:cut]), ("participant", sentence[cut:].strip())]
        quoting = bool(_REPORTING.search(sentence.rstrip(".").lower())) and not cut
    runs = groupby((piece for piece in pieces if piece[1]), key=lambda piece: piece[0])
    return [(role, " ".join(words for _, words in run)) for role, run in runs]


def _question_length(sentence: str, *, answered: bool) -> int:
    """How many of a sentence's first characters are the interviewer's question."""
    plain = "".join(letter.lower()[0] for letter in sentence).replace("’", "'")
    marked = plain.endswith("?")
    opening = _INVITATION.match(plain) or _QUESTION.match(plain)
    if marked and not opening:
        is_to_you = (answered or _ADDRESSED.search(plain)) and not re.search('["“]', plain)
        is_own = _ABOUT_SELF.search(_ASKING_LEAVE.sub("", plain)) or _RHETORICAL.search(plain)
        return len(sentence) if is_to_you and not is_own else 0
    if not opening:
        return 0
    end = len(plain)
    if not marked and (stock := _WHOLE_PROMPTS.match(plain)):
        end = stock.end()
    elif not marked and (answer := _ANSWER_STARTS.search(plain, opening.end())):
        end = answer.start()
    question = plain[:end]
    if _RHETORICAL.search(question) or _ABOUT_SELF.search(
        _ASKING_LEAVE.sub("", question[opening.end() :])
    ):
        return 0
    return end if marked or len(question.split()) <= _LONGEST_UNMARKED_QUESTION else 0
