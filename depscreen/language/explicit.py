"""Explicit statements of suicide or self-harm, in the plain spelling of `spelling`.

Each phrase is a whole affirmative statement in the first person, so the list needs no exceptions
and has none: a denial or an idiom is simply not on it. It needs no model.
"""
# ruff: noqa: E501

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from depscreen.language.spelling import Speech, any_of

_LIGHT = r"(?: (?:am|was|have|had|been|do|did|just|still|often|sometimes|always|also|even|once|keep|kept|so|very|quite|now|really|actually|honestly|seriously|constantly|nearly|almost|started|feel|felt|feeling|get|getting|having|(?:find|found|catch|caught) my ?self))*"
_I = rf"(?<!not think )(?<!not that )(?<!not like )(?<!not say )(?<!not as if )(?<!whether )(?<!asked if )(?<!me if )(?<!never have )(?<!nor have )(?<!once have )(?:i|one (?:finds|catches) oneself){_LIGHT}"
_ACT = r"(?:kill(?:ing)?|hang(?:ing)?|top(?:ping)?|drown(?:ing)?|harm(?:ing)?|shoot(?:ing)?(?! my ?self in the foot)) my ?self|(?:end(?:ing)?|tak(?:e|ing)) my (?:own )?life|end(?:ing)? it all|(?:commit(?:ting)? )?suicide(?! (?:prevention|rates?|statistics|awareness))|self ?harm(?:ing)?"
_THINK = r"(?:think|thinking|thought|thoughts) (?:a lot )?(?:about|of)"
_MEAN_TO = r"(?:want|wanted|wanting|try|tried|trying|attempted|plan|planned|planning|decided|going|intend) to"

_EXPLICIT = any_of(rf"""
    {_I} (?:{_MEAN_TO}|{_THINK}|considered|considering|contemplated|contemplating|tried|attempted|like|will|might|should) (?:{_ACT})
    {_I} (?:suicidal|self ?harm(?:ed|ing)?|overdosed|(?:took|taken) an overdose)
    {_I} (?:want|wanting) to (?:die|be dead)(?! (?:at home|in my own|with dignity|peacefully|laughing|(?:of|from) (?:old age|embarrassment)))
    i{_LIGHT} wish i (?:was|were) dead|i would (?:be better off|rather be) dead
    (?:(?:not|never)(?: been)? a|no) (?:single )?(?:day|night|week|hour)(?: \w+){{0,4}} (?:i (?:do|did|have) not|without) {_THINK} (?:{_ACT})
    {_I} (?:wish|hope|{_MEAN_TO})(?: i could| i would| i)?(?: just)?(?: go to sleep and| fall asleep and)? (?:do not|not|never) wake up(?! (?:at \w+ (?:am|o clock)|in (?:the night|the middle|pain)|so \w+|early|late|before|with an?|every|feeling)\b)
    {_I} (?:do not|no longer) (?:want|wish) to (?:be alive|(?:live|be here) any more|live(?= \.|$))
    {_I} (?:ask|asking|beg|begging|pray|praying)(?: to| that| for)? (?:god|the (?:good )?lord|allah|jesus)(?: to| will| would)(?: just)? (?:take me(?! (?:to|through|back)\b)|let me die)
    {_I} (?:cut|cutting|burn|burning|hurt|hurting) my ?self (?:on purpose|deliberately)
    i never (?:thought|imagined|dreamed|expected)(?: that)? i would(?: ever)? (?:feel|be|get|become) suicidal
    i can not (?:stop|help) {_THINK} (?:{_ACT})
    (?<!no )(?<!non )(?<!não )(?:quiero|quisiera|quero|je veux|voglio) (?:morir\w*|morrer|mourir|matarme|me tuer)|ich (?:will|möchte) (?:sterben|mich umbringen)
""")

_ASKED = any_of(r"""
    (?:(?:have|do|did|are) you(?: (?:ever|been|had|have|having|get|any|recently|sometimes|often|still|feel|felt|feeling))*|^any)(?: (?:think|thinking|thoughts?|tried|want|wanted|plans?)(?: (?:about|of|to))?)? (?:suicid\w+|(?:kill|harm)(?:ing)? yourself|(?:end|ending|take|taking) your (?:own )?life)(?: (?!not\b|no\b)\w+){0,8}(?=(?: \.)?$)
""")
_ASSENT = any_of(r"^(?:yes|sometimes|often|every day|most days)(?! (?:\. )?(?:no|not|never)\b)")
_PAST = any_of(r"(?<!wish i )was|had|been|did|would|kept|felt|thought|took|taken|\w+ed")


class Statement(NamedTuple):
    """Where it lies in the text, and whether its own tense says that it holds now."""

    start: int
    end: int
    current: bool


def asks_of_suicide(question: Speech) -> bool:
    return bool(_ASKED.search(question.plain))


def explicit_statements(speech: Speech, question: Speech) -> list[Statement]:
    """A plain yes to a plain question is one."""
    words = speech.words
    assent = _ASSENT.finditer(speech.plain) if asks_of_suicide(question) else ()
    offsets = list(accumulate((len(word.plain) + 1 for word in words), initial=0))
    found = []
    for match in (*assent, *_EXPLICIT.finditer(speech.plain)):
        first, last = (words[bisect_right(offsets, offset) - 1] for offset in match.span())
        current = match.re is _EXPLICIT and not _PAST.search(match[0])
        found.append(Statement(first.start, last.end, current))
    return found
