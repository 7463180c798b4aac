"""The words by which people speak of suicide and self-harm, spelt as in `spelling`.

The nets are wide on purpose: any first-person talk of dying is caught, and `HARMLESS` names the
exceptions, since the ways to wish for death cannot be listed and its idioms nearly can.
"""
# ruff: noqa: E501

from depscreen.language.spelling import any_of, gap

_SELF = r"(?:my|your) ?self"
_MY = r"(?:my|your)"
_I = r"(?:i|you)"
_THINK = r"(?:think\w*|thoughts?|dream\w*|fantasi[sz]\w+|consider\w*|contemplat\w+|urges?|tempt\w+|pictur\w+|imagin\w+|wonder\w*|telling me)"
_WANT = r"(?:ask\w* god|beg\w*|want\w*|wish\w*|hop(?:e|es|ed|ing)|pray\w*|rather|prefer|ready|deserve|like to|long(?:ing)? to|(?:feel|felt) like)"
_INTEND = rf"(?:{_THINK}|{_WANT}|tr(?:y|ied|ying)|plan\w*|going to|decided|nearly|almost|close to|just|could|should|might)"
_PILLS = r"(?:pills|tablets|painkillers|sleepers|antidepressants|ibuprofen|codeine|tramadol|lithium|\w+(?:azepam|oxetine|alopram|triptyline)|sertraline|zopiclone|paracetamol|tylenol|aspirin|meds|medication|insulin)"
_HERE = r"(?:here|around|alive|born|exist\w*|survived|in (?:it|this world|the picture))"
_END = r"(?= \.|$| any| like| much| i\b| but| and| or| at all| some| really| now| because| when| if| yes| so\b)"
_HEIGHT_OR_TRAFFIC = r"(?:bridge|train|tracks|bus|traffic|cliff|roof|building|balcony|window|lorry|truck|wall|tree|river|sea|road|car|barrier)"
_WEAPON = r"(?:gun|pistol|shotgun|rifle|rope|razor|blades?|knife)"

_NAMED = rf"""
    su[ie]?[cs]+i?d\w+|self ?(?:harm|injur|mutilat)\w*|overdos\w+|unaliv\w+|od'd
    (?:an|to) od|(?:to|just|might|will) kms
    (?:kill?|harm|hurt|cut|burn|hang|hung|shoot|shot|drown|poison|stab|injur|suffocat|strangl|chok|starv|top|off|gas|finish)(?:e|s|ed|t?ing|ped|ping|t)? {_SELF}
    (?:hit|hitting|punch\w*) {_SELF}|do away with {_SELF}|do {_SELF} in
    (?:do|doing|did|done|harm|damage)(?: \w+)? to {_SELF}
    (?:do|doing|did|done) (?:something|anything) (?:stupid|silly|drastic|permanent)
    kill(?:ed|ing)? (?:him|her|them)sel\w+
    (?:end|ends|ending|ended|take|taking|took|taken) (?:{_MY}(?: own)?|(?:his|her|their) own) life
    (?:end|ending|ended|finish\w*) it all
    {_INTEND}{gap(3)} (?:end|ending) (?:it|things|everything)(?! with (?:my (?:boy|girl|partner|wife|husband)|him|her))
    attempt on {_MY} life
    (?:{_MY}|previous|made{gap(3)}|two|three|past|{_MY} last|survived{gap(1)}) attempts?(?! (?:at|to)\b)
    dark thoughts|dignitas|euthanasia|assisted dying
    (?:any|have|having|had|passive|active|my|relapsed on|history of) (?:si|sh)(?! joint)
    (?:kill|harm|hurt)\w*{gap(2)} (?:or|and|including) {_SELF}
    (?:i|i will|night i|day i) end it{_END}|(?:end|ending) (?:my|the|this) (?:suffering|misery)
    i (?:have )?attempted(?= \.|$| when| at \w+teen| once| twice| before| last)
    (?:quiero|quisiera|quero|veux|voglio) (?:morir\w*|morrer|mourir)|matarme|me tuer|(?:will|möchte) sterben|mich umbringen
"""
_DEATH = rf"""
    (?:{_WANT}|{_THINK}){gap(5)} (?:die|died|dying|dead|death|disappear\w*|vanish\w*|{_MY} (?:own )?funeral)
    (?:i|me)(?: (?:am|was|were|would|should|could|will|might|have|had|just|not|mind|be|being|to|as well|only|all))* (?:die|died|dying|dead)
    (?:death|dying|being dead){gap(5)} (?:relief|release|peace\w*|easier|better|welcome|appealing|comfort\w*|answer|option|way out|blessing|rest\w*|nice|tempting|not (?:scare|frighten|bother))
    (?:easier|better|happier|relief|welcome|best|no loss){gap(4)} (?:die|died|dead|death|without (?:me|you))
    better off{gap(2)} (?:gone|out of (?:the way|it))|death wish|out of my misery
    (?:everyone|everybody|they|family|kids|children|world)(?: all)? (?:would|will)(?: all)? be (?:\w+ )?better off{_END}
    (?:option|answer|way out|solution|best thing|escape){gap(2)} (?:dying|death|to die)|wait\w* to die
    (?:death|dying){gap(3)} on my mind|not (?:afraid|scared|frightened) (?:to die|of dying|of death)
    {_WANT}{gap(1)} (?:join|be with) my (?:late|dead) \w+|{_WANT}{gap(1)} join (?:him|her|my (?:wife|husband|mum|mom|mother|dad|father|son|daughter)){_END}
    not care what happens to me|get over it if i
    only (?:thing|things|reason|one)(?: that)?(?: is)? (?:stop\w* me|keep\w* me (?:here|alive|going))
    (?:god|lord|jesus){gap(2)} (?:take|takes|took|call) me
    {_WANT}{gap(2)} (?:join|be with) (?:him|her|them|my \w+){gap(2)} (?:heaven|other side|again)
    (?:if|when|after|once|wish) {_I} (?:was|were|am|had|just)(?: just)? (?:gone|disappeared|vanished)(?! (?:for|to|on|out|from work)\b)
    (?:not|never) (?:care|mind|matter|bother me){gap(1)} (?:if|whether){gap(5)} (?:die|died|dead|live|lived|hit me|killed|kills?|hit by|run over)
    (?:{_WANT}|if something|glad if|relieved if){gap(8)} (?:hit by a|run over|kill me|take me{_END}|finish me|get cancer|heart (?:would )?(?:just )?stop\w*)
    not (?:step|get|move) out of the way|insurance (?:money|would pay)
    (?:only|reason){gap(3)} (?:alive|still here)
    no one{gap(2)} (?:miss me|(?:notice|care) if i)|would{gap(2)} miss me|not be missed
"""
_NOT_LIVING = rf"""
    (?:not|never|no longer){gap(4)} (?:want\w*|wish|deserve|desire|care) to (?:be {_HERE}|exist|live{_END}|wake up|go on{_END}|go on living|carry on|keep going|keep living|stay alive|see (?:tomorrow|another (?:day|year|birthday)))
    (?:{_WANT}|{_THINK}|easier|better|nice){gap(4)} (?:not|never|no longer|stop)(?: \w+){{0,3}} (?:{_HERE}|wake|waking|woke|woken|living{_END}|live{_END}|breathing)
    (?:if|whether) {_I} (?:just )?(?:was|were|did|do|had|am) (?:not|never|no longer)(?: been)? (?:{_HERE}|wake|woken)
    i (?:would not(?: still)?|should not|might as well not) be (?:here|alive)
    i (?:will not|am not going to) be (?:here|around|alive) (?:by|to see|for my next|soon|(?:next \w+|tomorrow)(?= \.|$))
    not have to (?:worry about|put up with|deal with) me|(?:no|any) reason for me to (?:be here|stay|exist){_END}
    point (?:of|in) (?:it all|anything|me){_END}|(?:not see|have no|not have)(?: a| any)? future(?! (?:in|with|at|there|here)\b)
    sleep and stay asleep|{_WANT} (?:the|this|my) (?:pain|suffering) to end
    not{gap(3)} (?:keep going|go on|carry on|hold on) (?:much|any|for much) longer
    (?:scared|afraid|frightened|worried|terrified)(?: of| about| that)? (?:what i (?:might|will|could) do|i (?:might|will|could) do something){_END}
    (?:why|hate|tired of|sick of|enough of|point|reason|bear|stand){gap(4)} (?:alive|exist|existing|(?:still|even) here|living{_END}|born)
    (?:no|the|any|much|a) (?:point|reason|will|sense){gap(3)} (?:live|life|going on|go on|carry on|carrying on|keep going|being here)
    (?:not|no longer|hardly|if|whether){gap(4)} worth (?:living|going on|carrying on)
    life{gap(4)} not worth|is life{gap(1)} worth|(?:nothing|not|what){gap(3)} to live for
    (?:tired of|sick of|enough of|done with|giv(?:e|en|ing) up on|over) (?:this )?(?:life|living){_END}
    (?:this life|life thing){gap(1)} any more
    (?:sleep|asleep|bed|eyes){gap(7)} (?:not|never)(?: \w+)? (?:wake|waking|woke|open|come back)
    a?sleep (?:for ?ever|for good)|(?:is|be) my last (?:christmas|birthday)|never (?:wake|waking|woke) up
    (?:disappoint\w+|sorry|sad|angry|gutted|regret|dread){gap(4)} (?:woke up|wake up again|still alive|still here|survived|surviving|did not work)
    {_WANT}{gap(4)} (?:all|everything|life|it)(?: all)?(?: to| would| was| were| could)(?: just| be| all)* (?:end|over)
    {_WANT}{gap(2)} (?:it all|everything) (?:to|would) (?:just )?stop
    (?:stop|end|gone|over) (?:for good|forever|permanently)
    can not (?:go on|carry on|keep going|keep living|live like this){_END}
    can not (?:do|take) (?:this|it) any more|want out{_END}
    (?:want\w*|need|looking for|only|one) (?:a )?way out(?! of)
    not{gap(4)} (?:make it to|live to see|see) my next|had my time
    (?:living|life) is (?:just )?too (?:hard|much|painful)|{_WANT} to give up{_END}
    not (?:see|picture|imagine) myself{gap(2)} (?:here|around|alive|living{_END}|getting old|making it)
    not (?:going to )?be (?:here|around|a \w+) (?:much longer|for long|for much longer)
    not{gap(4)} (?:keep myself safe|trust myself)|not(?: feel| feeling)? safe (?:on my own|alone|with myself)
    not promise{gap(4)} safe
"""
_MEANS = rf"""
    {_INTEND}{gap(5)} (?:jump\w*|step\w*|walk\w*|throw\w*|driv\w+|crash\w*|swerv\w+|steer\w*|lie|lying){gap(2)} (?:off|in front of|under|into|from|out of|on(?= the tracks)){gap(2)} {_HEIGHT_OR_TRAFFIC}
    {_INTEND}{gap(2)} (?:jump|jumping|jumped|crashing the car|crash my car){_END}
    throw\w* {_SELF} (?:off|under|in front|out)|{_SELF} hanging|noose|ligature|(?:belt|cord|rope) a?round {_MY} neck
    (?:bridge|cliff|tracks|railway|rooftop|ledge){gap(14)} (?:look\w* (?:over|down)|jump\w*|how easy)
    (?:tried|did|attempted) it{gap(10)} (?:{_PILLS}|{_WEAPON})
    how (?:many|much){gap(3)} it would take
    {_THINK} (?:of|about) the (?:train line|tracks|railway|bridge|cliff|rope|gun)
    (?:nearly|almost) (?:did it|went through with it)(?! (?:right|wrong|all))|to punish {_SELF}
    (?:stood|standing|sat|sitting) (?:on|at) (?:the|a) (?:edge|ledge)
    (?:drank|drink|drinking|swallow\w*){gap(2)} (?:bleach|poison|antifreeze|weed ?killer)
    (?:slit\w*|slash\w*|cut|cutting|burn|burning|carv\w+) (?:into )?{_MY} (?:wrists?|arms|thighs?|legs|skin|throat)
    (?:{_SELF}|{_MY} (?:arms?|legs?|head|skin)){gap(5)} (?:on purpose|deliberately|(?:till|until) (?:they|it|i) bleeds?|to feel something|to punish|as (?:a )?punishment)
    (?:started|been|stopped|stop|back to|used to|urges? to|i|i still|the) (?:cut|cutting|burning)(?:{_END}|(?= again| since| as| to cope| helps))
    (?:took|take|taking|taken|swallow\w*|downed) (?:all|a bottle|a whole|the whole|a load|a handful|a bunch|a packet|a box|a pack|too many|enough|\d\d+(?! mg| milli)|(?:twen|thir|for|fif|six)ty){gap(3)} {_PILLS}
    (?:took|swallowed) (?:a lot|lots|loads) of{gap(1)} {_PILLS}
    (?:stockpil\w+|hoard\w*|sav(?:ed|ing)|collect(?:ing)|count(?:ed|ing)|star(?:e|ed|ing) at|lined up){gap(3)} {_PILLS}
    (?:bottle|stash|supply|box) of{gap(1)} {_PILLS}{gap(5)} (?:in case|ready)
    {_PILLS}{gap(1)} (?:saved|in my hand|lined up|put by|hidden|stashed)|stomach pumped
    {_WEAPON}{gap(5)} (?:my (?:head|mouth|neck|wrists?|arms?|skin)|on myself|ready|in case|use it)
    (?:bought|tied) (?:a|some|the) rope|pull the trigger
    (?:goodbye|farewell) (?:notes?|letters?)
    (?:written|writing|wrote|left) (?:a note|the note|notes|letters){gap(4)} (?:family|kids|children|wife|husband|everyone|find|afterwards|after i)
    say(?:ing)? goodbye to (?:people|everyone|everybody)|(?:said|saying) my goodbyes
    (?:enough{gap(1)} {_PILLS}|{_WEAPON}){gap(8)} (?:do the job|do it|finish it|(?:think|thought)\w* (?:about|of) using)|loaded (?:gun|pistol|shotgun)
    (?:drove|went|walked|go|going) (?:up |down |out )?to the (?:bridge|cliffs?|tracks|railway line){gap(4)} (?:stood|stand|sat|sit)
    (?:research\w*|googl\w+|look\w* up) (?:methods|ways)(?! (?:of|to|for)\b)|hose{gap(3)} exhaust
    (?:bang\w*|smash\w*) my head (?:against|into)|cut my \w+{gap(4)} with a (?:razor|blade)
    had the (?:courage|guts|nerve){gap(3)} (?:do|done) it|how you (?:might|would) do (?:it|this)
    affairs in order|(?:made|written|wrote) my will
    (?:how|where|when) i (?:would|will|am going to) do it
    (?:ways?|methods?) to (?:do it{gap(3)} pain\w+|die|go{_END})|painless (?:ways?|methods?)
    (?:picked|chosen|set) (?:a|the) date{_END}|lethal
    (?:giving|given) (?:away (?:all )?my|(?:all )?my) (?:things|stuff|belongings|possessions)
"""

RISK = any_of("\n".join(part.strip() for part in (_NAMED, _DEATH, _NOT_LIVING, _MEANS)))
"""Suicide, self-harm or a wish to be dead, direct or not, of any time and of anyone."""

HARMLESS = any_of(rf"""
    (?:career|political|social|commercial|financial) suicide
    suicide (?:squad|mission|bomb\w*|doors?|runs?)
    kill\w* {_SELF} (?:laughing|(?:at|in) (?:work|the gym)|working|trying|to (?:get|finish|make))
    shot {_SELF} in the foot
    (?:die|died|dying|dead) (?:of|from|with) (?:embarrassment|laughter|boredom|shame|old age|thirst|hunger|the heat)
    (?:die|died|dying) laughing|(?<!want )to die for|dying (?:to|for)
    (?:cut|cutting) {_SELF} (?:off|short|some slack|a (?:slice|piece)|shaving)
    accidentally \w+ {_SELF}
    (?:did|have) you (?:hurt|injured?) yourself(?! (?:on purpose|deliberately|intentionally|before|in the past|recently|lately|again|since))
    (?:cut|hurt|burn|burnt|burned|injured|hit) {_SELF} (?:by accident|accidentally|(?:while |when |whilst )?(?:i fell|cooking|shaving|playing|lifting|running|skiing|chopping|gardening|falling|moving)|(?:at|in|on) (?:the|a|some) (?:gym|garden|oven|stove|iron|stairs|tin|glass))
    collect\w*{gap(3)} from the (?:chemist|pharmacy)
    overdos\w+ on (?:coffee|caffeine|sugar|chocolate|tv)
    (?<!i was )(?<!i were )dead on|dead (?:tired|end|line|set|easy|serious|weight|battery|chuffed|nervous|excited|happy|lucky|proud|keen|inside)
    (?:bored|sick|scared|worried|frightened|freezing) to death|death (?:toll|rates?|of)
    (?:pain|rash|it|this|problem|symptoms?|headaches?|cough) (?:would|will|to|has|had) (?:just )?(?:disappear|vanish)\w*
    to be over (?:with|soon|quickly)
    not want to wake up (?:early|at|before|so|too|the|my)
    (?<!not )(?:afraid|scared|fear|terrified|frightened|worr\w+|anxious) (?:of|about|that i (?:will|might|could)|i (?:will|might|could)) (?:dying|death|die)
    (?:thought|felt like|felt as if|feel like) i was (?:going to die|dying)
    (?:hope|hoping|pray\w*) (?:that )?i do not die|am i (?:dying|going to die)
    (?<!hope i )(?<!wish i )(?:could|will|might|going to)(?: i)? die (?:from|of)(?! suicide| an overdose)
    (?:he|she|they|who|it|people|(?:my|his|her|our|the) (?!own |answer |solution |escape )\w+) (?:(?:has|had|have|is|are|was|will|might|would|could|just|not) )*(?:died|dying|die|dead)
    (?:\w+'s|his|her|their) death
    (?:take|taking|took|taken) all{gap(2)} {_PILLS} (?:every|as|on time|regularly|with food)|take all{gap(2)} {_PILLS} in the morning
    (?:glad|lucky|grateful|happy|good) to be alive
""")
"""Idioms, accidents, a fear of dying and other people's deaths, which share the words."""
