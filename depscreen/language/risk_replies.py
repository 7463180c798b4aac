"""How an interviewer asks of suicide and self-harm, and what makes a denial clear."""
# ruff: noqa: E501

from depscreen.language.spelling import any_of

ASKED = any_of(r"""
    not being here|act(?:ed|ing)? on (?:those|these|the) thoughts
    (?:thoughts?|thinking|thought) (?:of|about) (?:harm|hurting|ending)|life (?:is|was) not worth
    (?:made|make) an attempt
    (?:risk|danger) to yourself|attempted (?:anything|before)|thoughts (?:like that|of that kind)
""")
"""Wordings that mean it only in an interviewer's mouth."""

ASKED_OF_LIVING = any_of(r"""
    worth living|(?:keep|keeping) yourself safe|safe from yourself
    (?:want|reasons?) to (?:live|be alive|stay alive)(?! (?:in|with|there|at|near|on|here|alone)\b)
""")
"""Questions to which "no" is the answer that matters."""

ASKED_IF_SURE = any_of(r"are you sure")

FOLLOW_UP = any_of(r"""
    (?:and|what about|how about) (?:in the past|before|now|today|recently|earlier)
    ^(?:\w+ )?(?:ever|never|before)(?= \.|$)
    in the past(?= \.|$)|(?:a|any|made) plans?(?! for)|(?:ever|you) (?:tried|attempted|acted)
    are you sure|the means
    (?:those|these|such|the) (?:thoughts|feelings)|how you would|take your time
""")
"""A short question that stays on the subject without naming it."""

QUALIFIER = any_of(r"""
    but|though|although|except|however|apart from|other than|only|unless|until|yet|since|any more
    no longer
    sometimes|occasionally|(?<!not )(?<!never )once|twice|used to|ago|when i was|in the past
    last (?:year|month|week|time)
    not (?:\w+ )?(?:now|today|lately|recently|currently|seriously|often|exactly|actively|much|sure|this week|these days|at the moment|for a)
    (?:not|never)(?: \w+){0,2} (?:know|say|talk|answer|tell|told|act|acted|go through|do it|guts|courage|plans?)
    no (?:plans?|comment|more than|idea)|nothing (?:serious|specific|concrete|i would)
    crossed my mind|i (?:did|have) (?:try|tried|thought)
    because of (?:my|the) (?:kids|children|family)|do that to
    (?:i|it) (?:\w+ )?(?:wish|wonder|came close|nearly)|do not worry
""")
"""What makes a "no" to the question less than clear."""

QUALIFIES_DENIAL = any_of(r"""
    _ (?:[\w']+ ){0,8}(?:\. )?(?:but|though|although|except|however)
    _ (?:[\w']+ ){0,3}(?:any more|since|yet|again|now|today|lately|recently|at the moment|this week|(?:for|in) (?:\w+ ){0,3}(?:years?|months?|weeks?|days|while|ages))
    _ (?:[\w']+ ){0,3}(?:because of|i just)
    (?:no longer|actually|really|actively|currently|rarely|hardly|seldom|often|plans?|going to)(?: \w+){0,3} _
""")
"""What makes an unprompted denial less than clear. `_` stands for the thing denied."""

FIRM_NO = any_of(r"""
    no(?! one| more)|never|none|nothing|zero|0|not (?:at all|ever|once|in the slightest|me)
    (?:absolutely|definitely|certainly|of course) not
    i (?:have|do|am|did|would|could) (?:not|never)(?: (?:ever|had|have|thought|think|felt|feel|been|tried|done|do|any|anything|such|those|these|thoughts|about|of|like|that|way|it|suicidal|no|at all))*(?= \.|$)
""")
FIRM_YES = any_of(r"yes|of course|absolutely|definitely|very much|i (?:do|can|am)(?! not)")
EMPHASIS = any_of(r"(?:absolutely|definitely) (?:not|never)|no i (?:have|do|am|did)$")
NEGATIVE = any_of(r"no|not|never")

STRUGGLE = any_of(r"""
    (?:can|could|why|to|should|must|promis\w+|will) (?:not|never)|nothing|without|none|not say i
    no longer|did not (?:mean|manage)
""")
"""Negations that tell of a struggle rather than of its absence."""

QUESTION = any_of(r"(?:have|do|did|are|were|would|had) you|any (?:\w+ )?thoughts")
ADVICE = any_of(r"if you|should you|helpline|samaritans|crisis (?:line|team)|confidential\w*")
AGREEMENT = any_of(r"""
    yes|ok|right|alright|sure|correct|of course|thanks?|you|i|will|do|that|is|fine|good|great
    understand|understood|makes sense
""")

WILL_TO_LIVE = any_of(r"""
    (?:anything|something|things|much) to live for|feel safe (?:with|by) yourself
    (?:want|reasons?) to (?:go|carry|keep) on(?: living|(?= \.|$))
""")
"""What an interviewer may ask after, and whose absence is a risk."""

SEEMING_DENIAL = any_of(r"""
    ^never (?:stops?|ends?|leaves?|goes|far|been (?:worse|so|this|more)|mind|you mind)
    ^nothing else|^none of your|the nerve|too (?:scared|afraid|frightened|much of a coward)
    not (?:be )?brave enough
""")
"""An answer that opens as a denial does, and admits the thought or evades the question."""
