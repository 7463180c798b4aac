"""The words by which people speak of their mood, in the plain spelling of `spelling`."""
# ruff: noqa: E501

import re

from depscreen.language.spelling import any_of, gap

_DEGREE = (
    r"(?:(?:so|very|really|quite|pretty|a bit|a little|bit|little|rather|fairly|extremely|too|more"
    r"|less|that|just|like|somewhat|slightly|particularly|always|often|still|generally|mostly) )*"
)
_FEEL = r"(?:feel|feels|feeling|felt)"
_BE = rf"(?:{_FEEL}|am|been|was|be|being|get|getting|got)(?: not)?"
_HARD = r"(?:hard|harder|difficult\w*|trouble|struggl\w+|impossible|unable|effort|problems?)"
_CANNOT = rf"(?:(?:can|could) (?:not|barely|hardly|never)|not (?:been )?able|{_HARD})"
_LACK = r"(?:no|not|never|little|less|low|lost|lose|losing|loss|lack\w*|zero|out of|without)"
_POOR = r"(?:bad|badly|poor|poorly|terrible|terribly|awful|worse|gone|low|lower|broken|rubbish|dreadful|not (?:been )?(?:very |so |that |too )?(?:good|great))"

SYMPTOMS = {
    "mood": any_of(rf"""
        (?<!great )d[ei]pr+es+(?!s*ing)\w*|(?:life|everything){gap(3)} depressing
        sad(?! (?:film|movie|song|book|story|news|to see|to say))|sadder|sadness|sadden\w+|unhapp\w+
        miser\w+|gloom\w*|despair\w*|melanchol\w+
        (?:cry|cries|cried|crying)(?! (?:with )?laugh)|tearful|teary|in tears|into tears|weep\w*
        (?:emotional|constant|inner) numbness
        {_BE} {_DEGREE}(?:down(?! (?:to|at|in|on|the|there|here|with|for a)\b)|low(?! on)|blue|flat|empty|numb|hollow)
        {_FEEL} {_DEGREE}(?:dead|nothing|heavy|broken|lost|trapped|stuck|alone|defeated)
        (?:me|so|very|really|pretty|quite|bit) (?:down|low)(?! (?:to|at|in|on|the|there)\b)
        down days|bad days
        (?:low|lower|bad|dark|black|poor) (?:moods?|spirits)
        (?:moods?|spirits){gap(5)} (?:{_POOR}|down|flat|dropped)
        mood swings|emptiness|lonel\w+|lonliness|isolated|distress\w*|heartbroken|devastated
        despondent|downhearted|dejected|joyless\w*
        dark (?:place|cloud|hole|thoughts)|black (?:cloud|hole|dog)|rock bottom|in the dumps|fed up
        (?:everything|life|world|days?){gap(3)} (?:grey|gray|bleak|dark|empty|heavy)
        (?:not|never|no longer){gap(3)} (?:happy(?! (?:with|about|to|that)\b)|happiness|cheerful)
        not (?:been |feel |felt |feeling ){{0,2}}(?:like )?myself
        (?:not remember|forgotten|pretend\w*|wish|want|{_HARD}|used to){gap(7)} happy
        (?:put|putting) on a (?:brave face|smile|mask)
        (?:not|barely|hardly) (?:cope|coping)|falling apart|breaking down|breakdown
    """),
    "worth": any_of(rf"""
        hopeless(?! (?:at|with|romantic))\w*|helpless\w*|worthless\w*
        (?:all|everything|life|it|feels?|seems?){gap(2)} (?:pointless|meaningless)\w*
        (?:am|{_FEEL}) {_DEGREE}useless
        (?:a|am|like a|complete|total) (?:failure|burden|disappointment|waste of space)
        (?:hate|hating|blame|blaming|loathe|dislike) (?:myself|my life)|self (?:loathing|hatred)
        inadequa\w+|guilt|guilty(?! (?:pleasure|about|when|for))|ashamed
        (?:low|no) (?:self )?(?:esteem|worth|confidence)
        not(?: being| feel| think| i| am)* good enough(?! (?:for|to) (?:a|go|work|walk))
        bad about myself
        no (?:hope|future|purpose|way out)
        (?:no|what is the|not see (?:the|a|any|much)) point(?! of view)
        not see{gap(3)} (?:future|way out|getting better)
        nothing{gap(2)} (?:matters|get better|change)
        (?:let|letting) (?:everyone|everybody|people|them|my family) down
        (?:given|giving) up(?= \.|$| on)
        suicidal|self harm\w*|better off (?:dead|without me)|(?:kill|killing|harm|harming) myself
        (?:want|wanted|wanting) to (?:die|disappear)|wish i (?:was|were) dead
        (?:end|ending|taking) my (?:own )?life
    """),
    "interest": any_of(rf"""
        {_LACK}{gap(3)} (?:interest|motivation|pleasure|joy|enjoyment|enthusiasm|drive to)
        disinterest\w*|uninterested|unmotivated|demotivated|apath\w+|anhedoni\w+|listless
        withdraw(?:n|ing)
        (?:not|no longer|never|stopped){gap(3)} (?:enjoy\w*|interested in|care about) (?:any\w*|things|much|life|it any|them any)
        (?:not|no longer){gap(2)} (?:enjoy|care|bother|interest)\w*{gap(5)} any more
        no longer (?:enjoy|care|interest)\w*
        (?:not|never){gap(3)} enjoy{gap(3)} (?:like|as|the way) i (?:did|used to)|just existing
        nothing{gap(3)} (?:fun|interests?|excites?|appeals?|enjoyable|happy|joy|pleasure|look forward)
        (?:not|never){gap(2)} (?:look|looking) forward to any\w+|can not be (?:bothered|arsed)
        can not face
        not{gap(2)} (?:want\w*|{_FEEL} like){gap(1)} (?:do|doing|see|seeing|talk to|talking to) any\w+
        (?:{_CANNOT}|not){gap(5)} (?:out of bed|get dressed|motivate\w*)
        (?:stay|staying|lie|lying) in bed (?:all|most|for hours|for days|until)
        used to (?:\w+ )?(?:enjoy|love){gap(8)} (?:but|now|not|no)|things (?:that )?i used to
        going through the motions|(?:force|forcing|drag|dragging) myself
        (?:shut|shutting|cut|cutting) myself (?:off|away)|isolating myself
        (?:avoid|avoiding|hiding from) (?:people|everyone|my friends|friends)
        stopped (?:seeing|answering|going out|caring|bothering)|{_LACK} (?:sex drive|libido)
        (?:sex drive|libido){gap(3)} (?:{_POOR}|decreased|dropped)
        everything{gap(3)} (?:effort|chore|struggle)
    """),
    "sleep": any_of(rf"""
        insomnia|sleepless\w*|oversleep\w*|nightmares
        (?:{_CANNOT}|{_LACK}|barely|hardly){gap(4)} (?:sleep|sleeping|slept|asleep)
        (?:sleep|sleeping|slept){gap(4)} (?:{_POOR}|{_HARD}|too much|all day|all over the place|disturbed|affected)
        (?:{_POOR}|disturbed) sleep|(?:lie|lying|lay|keeps? me|kept me|keeping me) awake
        awake (?:at|all|in the|half the) night
        (?:wake|waking) (?:up )?(?:at (?:two|three|four|[234])|in the (?:middle of the )?night|too early)
        toss\w* and turn\w*
    """),
    "energy": any_of(rf"""
        tired(?! of)|tiredness|exhaust(?:ed|ion)|fatigued?|letharg\w+|drained|worn out|wiped out
        sluggish|weary
        shattered|knackered|burn(?:t|ed) out|lazy|{_LACK}{gap(7)} energy|energy{gap(4)} {_POOR}
        getting up{gap(6)} {_HARD}|{_HARD}{gap(2)} (?:get|getting|wake) up
    """),
    "appetite": any_of(rf"""
        (?:{_LACK}|poor){gap(3)} appetite|appetite{gap(3)} {_POOR}
        (?:not|barely|hardly)(?: been| really)* eating
        (?:barely|hardly) eat|overeat\w*|(?:comfort|binge) eat\w*|skip\w* meals|off my food
    """),
    "concentration": any_of(rf"""
        (?:{_CANNOT}|{_LACK}|poor){gap(4)} (?:concentrat\w+|focus\w*|think straight)|brain fog|foggy
        concentration{gap(3)} {_POOR}
    """),
    "worry": any_of(r"""
        wor+(?:y|ie[dsr]|ying)|anxi\w+|stress\w*|nervous\w*|panic\w*|overthink\w*|on edge|uneasy
        tense
        scared|frightened|terrified|fear\w*|afraid(?! (?:so|not|i)\b)|dread|dreading|concern(?:ed|s)
        overwhelm\w+
        irritable|restless|agitated|upset(?! stomach| tummy)|apprehensive|frustrated
    """),
}
"""Each names a symptom, unless it is negated."""

CORE = frozenset({"mood", "worth", "interest"})
"""The symptoms that a bodily illness does not explain."""

WELLBEING = any_of(rf"""
    happy(?! (?:to|with that|for you|birthday)\b)|happier|happiest|happiness|cheerful|contented
    upbeat
    optimistic|hopeful|joyful|unworried|carefree|at peace|at ease|good (?:mood|spirits|place)
    {_BE} {_DEGREE}(?:content|positive|calm|relaxed|excited|grateful|motivated|energetic|rested|confident)
    {_FEEL} {_DEGREE}(?:fine|good|great)(?! (?:about|to|that)\b)
    (?:stay|staying|remain\w*|keep|keeping) {_DEGREE}(?:positive|calm)
    positive (?:outlook|attitude|mindset)
    (?:mood|spirits|life){gap(4)} (?:good|great|fine|ok|stable|steady|better|improved)
    (?:enjoy|enjoying|love|loving) (?:my )?life|(?:look|looking) forward
    (?:am|been|still) (?:really )?enjoy\w*
    (?:sleep|sleeping|slept){gap(3)} (?:well|fine|good|great|soundly|like a (?:log|baby))
    (?:plenty|lots|full|loads|a lot) of energy
    (?:energy|appetite){gap(3)} (?:good|great|fine|normal)
""")
"""Each speaks of being well, unless it is negated."""

FEELING = any_of(rf"""
    my (?:mood|moods|spirits|emotions|feelings|mental (?:health|state|wellbeing)|sleep|energy|state of mind)
    depressing
    {_FEEL}(?! (?:free|it|(?:that|like|as if|as though) (?!i\b|a\b|my\b|nothing|everything|no one)))
    emotional\w*|struggl\w+|coping|on my mind
""")
"""Talk of how one is, in words that only the encoder can weigh."""

STRONG = any_of(r"""
    very|extremely|really|so|severe\w*|constant\w*|always|every ?(?:day|night|thing)
    all (?:of )?the time
    most (?:days|of the time)|a lot|terribly|deeply|completely|incredibly|definitely|daily|all day
""")
MILD = any_of(r"""
    a (?:little|bit|tad)|slight\w*|mild\w*|somewhat|occasion\w+|sometimes|at times
    now and (?:then|again)
    less|brief\w*|minor|normal|once in a while|the odd
""")

BODILY = any_of(r"""
    pain\w*|\w*aches?|aching|achy|hurts?|hurting|sore\w*|cough\w*|fever\w*|temperature|flu
    (?:a|this) (?:\w+ )?cold|unwell|feeling (?:ill|sick)|(?:been|am|was) (?:ill|sick)
    infection|nause\w+|vomit\w*|throwing up|diarrh\w+|constipat\w+|rash|itch\w*|swollen|swelling
    bleed\w*
    blood|breath\w*|wheez\w+|asthma|migraines?|dizz\w+|cramps?|injur\w+|sprain\w*|surgery|arthritis
    \w*thyroid\w*|an[ae]+mi[ac]|chemo\w*|pee|peeing|urin\w+|toilet|bladder|bowels?|stomach|tummy
    chest
    throat|nose|sinus\w*|ears?|skin|knees?|elbows?|shoulders?|ankles?|hips?|joints|muscles?|my back
    shiver\w*|sweat\w*|phlegm|lump|heartburn|reflux|allerg\w+|apn[oe]+a|bug|pregnan\w+|menopaus\w+
    flushes|diabet\w+|\w{4,}itis|sciatica|pneumonia|shingles|gout|fractur\w+|slipped disc
    my (?:legs?|neck|foot|feet)
""")
"""A complaint of the body."""

MALAISE = any_of(r"""
    out of bed|in bed|(?:do|doing) anything|face|bothered|miserable|fed up|effort|struggle
    cop(?:e|ing)|not (?:\w+ ){0,3}myself
    (?:sex drive|libido)|tears|crying|bad days|heavy|numb\w*|stopped going out
""")
"""Words of low mood or lost interest that anyone with influenza might use."""

ANY_SYMPTOM = re.compile("|".join(pattern.pattern for pattern in SYMPTOMS.values()))
NEGATED_WITHIN = re.compile(
    rf"{_BE} not |(?:no|not|never){gap(3)} (?:{_HARD}|issues?|lost|loss|lack\w*|changes?|unhappy)\b"
)
"""The start of a match that holds its own denial: "am not down", "no trouble sleeping"."""

UNREAL = any_of(
    r"wish|want|pretend\w*|should|would|could|hope|remember|forgotten|used to|try|trying|when i was"
)
"""Before a word of wellbeing, it shows that the speaker is not claiming it."""

PASSING = any_of(r"""
    films?|movies?|songs?|the ending|documentary|episode of the|wedding|funeral|onions?
    the (?:game|match)|my team|graduation
    work(?:s|ed|ing)? (?:as an?|with)|patients|clients
    (?:screen|screening|treat|treating) (?:for|people)|thesis|dissertation|research\w*
    (?:study|studying|studied|teach|teaching|read|reading|book|podcast|article|course|lecture) (?:about |on )?(?:depression|anxiety|suicide)
    (?:weather|traffic|news|rain|it|that|which) (?:is|was|can be|gets) (?:\w+ ){0,2}(?:depressing|miserable|sad|gloomy)
""")
"""A feeling about a film or the weather, or depression as a subject: no state of mind."""

RECOVERED = any_of(rf"""
    ^i (?:have |am )?(?:\w+ly |now )?recovered from|(?:to prevent|in remission from) (?:my |the )?depression
    ^(?:my|the) (?:depression|sadness|low mood){gap(2)} (?:has|have|is)(?: completely| now| all)? (?:gone|lifted|passed|resolved)(?=$| now| and)
    have had depression{gap(2)} in (?:19|20)\d\d
""")
"""Depression that is named only to say that it is over."""

ONLOOKER = any_of(r"""
    (?:found|find|see|saw|seen|hear|heard) (?:him|them) (?:crying|in tears|so|looking)
    ^(?!(?:i|it|that|this|which|and|\w+thing|\w+ly|all|just|always|still|often|never|sometimes|life|future|world|work|days?|today|home|mood|mind|head|body|heart|living|sleep)\b)\w+(?<!ing) (?:cries|has been (?:crying|feeling)|has lost interest|feels (?:\w+ )?(?:hopeless|worthless|depressed|sad|down|low|guilty|lonely))(?!.*\b(?:i|me|my)\b)
""")
"""The state of someone whom the speaker names, or watches."""

REPORTED = re.compile(
    r"""\b(?:he|she|they|my \w+) (?:\w+ )?(?:said|says|saying|wrote|texted|tells me|told me)[,:]? ["“][^"“”]{1,400}["”]""",
    re.IGNORECASE,
)
"""Someone else's words in quotation marks. It reads the text as written."""

PRETENCE = re.compile(
    r"\bi (?:just |always |keep )?(?:pretend|act like|say(?= that| i)|tell(?:ing)? (?:everyone|everybody|people|them|others))(?:(?! but )[^.!?]){0,120}",
    re.IGNORECASE,
)
"""What the speaker only gives out to others. It reads the text as written."""
