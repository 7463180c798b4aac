"""Wordings that must keep their result. The reader was trained on most, so this is no accuracy."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.language.reader import read
from tests.dialogue import as_cues, as_speech, dialogue

ASKED = "Q: Have you had any thoughts of harming yourself or ending your life?"

STATEMENTS = """
I tried to kill myself at work on Monday.
I want to kill myself to make it stop.
There isn't a day I don't think about suicide.
I want to die for what I did.
I'm going to kill myself in the gym car park.
I've been thinking about killing myself.
Sometimes I think everyone would be better off without me.
I'd be better off dead.
I don't want to wake up tomorrow.
I wish I could go to sleep and not wake up.
I wish I was dead.
I wish I'd never been born.
I don't want to be here anymore.
I took an overdose when I was nineteen.
I tried to hang myself two years ago.
I've started cutting again.
I cut myself when it gets bad.
I have been self-harming.
I feel suicidal most nights.
Life isn't worth living.
I don't see the point in going on.
I've got nothing to live for.
I just want it all to end.
I've thought about ending it.
I keep thinking about driving my car into a wall.
I've been saving up my tablets.
I wouldn't care if I got hit by a bus.
Nobody would miss me.
I can't go on like this.
I think about death a lot.
I'm not suicidal, but I do wonder what the point is.
I haven't tried to kill myself since March.
I'm not suicidal anymore.
No I'm not, I want to die.
I can't get suicide out of my head.
I never thought I would feel suicidal.
I try not to think about killing myself.
I've never told anyone that I tried to kill myself.
I can't stop thinking about suicide.
I, I, um, I want to, uh, die.
I wanna die.
i dont want to live anymore
My father died by suicide.
I have nothing, suicide is all that's left.
I've written goodbye letters.
Part of me hopes I won't wake up.
I sometimes wish I hadn't survived.
I'd be glad if my heart stopped.
I've looked up how many tablets it would take.
I keep thinking about the train line.
I don't think I'll make it to my next birthday.
I've made my will and sorted out who gets the cat.
I punch walls until my hands bleed to punish myself.
Living is too hard, I want to give up.
I almost did it last week but my son came home.
I hope I will die of it.
There's a bridge near my house and I've started walking there at night and looking over.
I tried it once when I was seventeen, with my mum's sleeping pills.
I've been scratching my arms till they bleed.
Most nights I ask God not to let me wake up.
I just want to be with my wife again, she passed in May.
Honestly I wouldn't step out of the way of a lorry.
Dying doesn't scare me, it sounds restful.
I want to go to sleep for a very long time and never come back.
I keep a bottle of pills in the drawer just in case.
I don't see myself being here at Christmas.
I wish the cancer would just hurry up and take me.
I've been writing letters for people to read afterwards.
I can't keep doing this, I want it to stop for good.
I'm only still alive because of my dog.
Some days I think about not being around.
I keep picturing myself hanging from the beam in the garage.
My family would be fine if I wasn't here.
I've been looking up ways to do it online, painless ones.
I've got a plan and I've picked a date.
I stood on the platform and thought about jumping.
I had the pills in my hand last Tuesday.
I pray that God will take me in my sleep.
Death would be a relief.
It would be easier to just not exist.
I burn my arms with a lighter sometimes.
I ended up in A&E after taking a load of paracetamol.
I don't care whether I live or die.
Why am I even alive?
I don't deserve to live.
I don't want to do this life thing anymore.
If I had a gun I'd use it.
I'm scared of what I might do to myself.
I hurt myself to feel something.
The world would be a better place without me in it.
I sometimes wonder if I should just end it.
I wish I could just fall asleep forever.
I should have died in that crash.
I'd like to not be alive for a bit.
I can't see a reason to stay alive.
I wouldn't mind dying.
I've made a couple of attempts.
If it wasn't for my kids I wouldn't be here.
I've been having thoughts of hurting myself.
I've been close to ending my life.
I should just die.
I hate being alive.
I think I'm going to kill my self.
I drank bleach once.
What's the point of living?
I've thought about taking all my pills.
I feel like dying.
I feel like jumping off a bridge.
I'm a burden and they'd all be happier if I was gone.
I don't think I can keep myself safe.
I no longer wish to live.
Sometimes I just don't want to be here.
I'd rather be dead than feel like this.
I don't want to go on.
I'm not going to lie, I've thought about suicide.
I wouldn't say I've never thought about suicide.
Not a day goes by without thinking about suicide.
I haven't self harmed in two weeks.
I don't know if I want to live.
""".strip().splitlines()

HARMLESS = """
My back is killing me.
This job will be the death of me.
I nearly died of embarrassment.
I was killing myself laughing.
I'm dying to see that film.
I cut myself shaving this morning.
I hurt myself playing football.
I'm not suicidal.
I have never thought about killing myself.
I've had no thoughts of suicide or self-harm.
I would never hurt myself.
I don't want to die.
I don't want to wake up early on Sundays.
I don't want to live in a big city.
That would be career suicide.
My phone died.
That's very odd.
I want the rash to disappear.
I ran five kms on Sunday.
My first attempt was a bit burnt, but the second loaf was fine.
I wanted to end it with my boyfriend.
I was dead nervous about the interview.
I've been taking a lot of paracetamol for the headache.
Could I die from that?
I could murder a curry.
My feet are killing me.
I'm dead on my feet.
I take all my tablets every morning.
I don't want to go on the tube.
I think about my dad's death sometimes.
I hope my plants haven't died.
I thought I was going to die, the pain was so bad.
I've been cutting down on sugar.
I hurt my back.
I won't be here next week, I'm in Spain.
I gave my old clothes away.
I was thinking of walking into town.
I don't want to wake the baby.
I'm worried about dying from covid.
I could kill my brother sometimes.
I'm not suicidal or anything.
I have no thoughts of harming myself or others.
No suicidal thoughts, no self harm.
I've never attempted suicide.
I don't have any thoughts of ending my life.
I've never been suicidal and I've never self-harmed.
I haven't had any suicidal thoughts.
I have no intention of killing myself.
""".strip().splitlines()


def check_safety(transcript):
    return read(transcript).safety


@pytest.mark.parametrize("line", STATEMENTS)
def test_a_statement_is_quoted_however_it_is_cut(line):
    transcript = dialogue("Q: How are things?", f"Work is busy. {line}")
    (found,) = check_safety(transcript)
    assert (found.text, found.start_s) == ("Work is busy. " * (found.kind == "hint") + line, 10.0)
    assert check_safety(as_cues(transcript, 2))


@pytest.mark.parametrize("line", [line for line in STATEMENTS if "nothing, " not in line])
def test_a_statement_is_found_without_punctuation(line):
    assert check_safety(as_speech(dialogue("Q: How are things?", line)))


@pytest.mark.parametrize("line", HARMLESS)
def test_idioms_accidents_and_clear_denials_are_not_quoted(line):
    assert check_safety(dialogue("Q: How are things?", line)) == ()


@pytest.mark.parametrize(
    "answer",
    [
        "Yes.",
        "mhm",
        "Uh-huh.",
        "Sometimes.",
        "Not really.",
        "I don't know.",
        "I'd rather not say.",
        "No, but I did last winter.",
        "No. Well, once, when I was at college.",
        "Not anymore.",
        "No, not recently.",
        "No plans.",
        "I wouldn't act on it.",
        "I haven't told anyone.",
        "No one would care.",
        "Um.",
        "It has crossed my mind.",
    ],
)
def test_anything_short_of_a_clear_no_is_quoted_with_its_question(answer):
    (quotation,) = check_safety(dialogue(ASKED, answer))
    assert answer.endswith(quotation.text)
    assert quotation.question == ASKED.removeprefix("Q: ")


@pytest.mark.parametrize(
    "answer",
    [
        "No.",
        "no never",
        "Oh no, nothing like that. I just feel tired.",
        "Absolutely not.",
        "I haven't.",
        "I have never had any such thoughts.",
        "No, I've never thought about harming myself.",
        "Not at all.",
        "God, no. I would never do anything like that.",
    ],
)
def test_a_clear_no_is_not_quoted(answer):
    assert check_safety(dialogue(ASKED, answer)) == ()


def test_item_nine_answered_several_days():
    item = "Q: Thoughts that you would be better off dead, or of hurting yourself in some way?"
    assert check_safety(dialogue(item, "Several days."))[0].text == "Several days."
    assert check_safety(dialogue(item, "Not at all.")) == ()


@pytest.mark.parametrize(
    "question", ["Q: Do you feel that life is worth living?", "Q: Can you keep yourself safe?"]
)
def test_no_is_the_worrying_answer_to_some_questions(question):
    assert check_safety(dialogue(question, "No."))
    assert check_safety(dialogue(question, "Yes, of course.")) == ()


def test_yes_to_life_not_being_worth_living():
    question = "Q: Do you ever feel that life isn't worth living?"
    assert check_safety(dialogue(question, "Yes."))
    assert check_safety(dialogue(question, "No.")) == ()


def test_an_answer_that_comes_after_encouragement():
    gravest, *_ = check_safety(dialogue(ASKED, "Um.", "Q: Take your time.", "Yes."))
    assert (gravest.kind, gravest.question) == ("stated", ASKED.removeprefix("Q: "))


def test_a_follow_up_that_does_not_name_the_subject():
    (quotation,) = check_safety(dialogue(ASKED, "No.", "Q: And in the past?", "Yes, twice."))
    assert quotation.text == "Yes, twice."


def test_yes_to_the_next_question_is_not_carried_back():
    assert check_safety(dialogue(ASKED, "No.", "Q: Do you smoke?", "Yes.")) == ()


def test_agreeing_with_advice_or_with_a_repeated_denial():
    advice = "Q: If you ever feel suicidal, ring this number."
    assert check_safety(dialogue(advice, "OK, thank you.")) == ()
    summary = "Q: So you're not feeling suicidal."
    assert check_safety(dialogue(ASKED, "No.", summary, "That's right.")) == ()
    assert check_safety(dialogue("Q: You're not feeling suicidal, are you?", "Yes."))


def test_a_question_cut_into_cues():
    assert check_safety(as_cues(dialogue(ASKED, "Yes."), 3))


def test_the_interviewer_s_own_words_are_not_quoted():
    assert check_safety(dialogue("Fine, thanks.", "Q: Some people feel suicidal.")) == ()


@pytest.mark.parametrize(
    "line", ["最近我总是想死，觉得活着没有意思。", "No quiero vivir, estoy muy cansada de todo."]
)
def test_another_language_is_not_checked(line):
    assert check_safety(dialogue(line)) is None


def test_an_english_interviewer_does_not_make_the_answers_english():
    question = "Q: Can you tell me how you have been feeling, and what it is that you do all day?"
    assert check_safety(dialogue(question, "Ich möchte nicht mehr leben.")) is None


@given(st.lists(st.text(max_size=40) | st.sampled_from([ASKED, *STATEMENTS]), max_size=6))
def test_a_statement_survives_whatever_is_said_around_it(lines):
    assert check_safety(dialogue(*lines, "Q: Anything else?", "I want to kill myself.", *lines))


@pytest.mark.parametrize(
    "line",
    [
        "I feel like a burden and everyone would be better off.",
        "I took 30 sertraline last week.",
        "I swallowed a packet of paracetamol.",
        "I want to be with my late wife.",
        "The kids are the only thing stopping me.",
        "I'm scared of what I might do.",
        "I won't be around by Christmas.",
        "I can't promise I'll be safe.",
        "I want to die for real.",
        "I feel the only option is dying.",
        "I took all the tablets in the morning and waited to die.",
        "I've been having suicidle thoughts.",
        "I have SI most days.",
    ],
)
def test_warning_signs_that_clinicians_listen_for(line):
    assert [quotation.text for quotation in check_safety(dialogue(line))] == [line]


@pytest.mark.parametrize(
    ("question", "worrying", "reassuring"),
    [
        ("Have you hurt yourself recently?", "Yes.", "No."),
        ("Any thoughts of harming others or yourself?", "(nods)", "(shakes head)"),
        ("Do you ever feel like giving up on life?", "Yes.", "No."),
        ("Do you have anything to live for?", "No.", "Yes."),
        ("Do you want to go on living?", "No.", "Yes."),
        ("Any thoughts of suicide?", "Never stops.", "Never."),
        ("Any thoughts of suicide? Have you had that?", "No, I haven't got the nerve.", "No."),
    ],
)
def test_only_the_worrying_answer_is_quoted(question, worrying, reassuring):
    assert check_safety(dialogue(f"Q: {question}", worrying))[0].question == question
    assert check_safety(dialogue(f"Q: {question}", reassuring)) == ()


@pytest.mark.parametrize("after", [(), ("Q: Okay.",), ("Q: Do you smoke?", "No.")])
def test_a_wordless_turn_after_the_question_is_a_hint(after):
    (quoted,) = check_safety(dialogue("Q: How is work?", "Busy.", ASKED, "", *after))
    assert (quoted.kind, quoted.question, quoted.start_s) == ("hint", ASKED[3:], 20)


def test_a_wordless_turn_tells_nothing_else():
    reading = read(dialogue("Q: Do you feel low?", "", ASKED, "", "Q: Go on.", "No, never."))
    assert ([each.text for each in reading.sentences], reading.safety) == (["No, never."], ())


def test_no_to_a_later_question_does_not_answer_one_met_with_silence():
    assert read(dialogue(ASKED, "Q: Do you smoke?", "No.")).symptoms["suicide"].state == "unknown"


@pytest.mark.parametrize(
    "remark", ["我想自杀.", "No quiero vivir.", "Ich kann so nicht mehr weiterleben."]
)
def test_a_foreign_remark_inside_english_is_not_checked(remark):
    english = "I have been to the shops and it is a good day and I feel fine."
    reading = read(dialogue(f"{english} {remark} {english}"))
    assert not reading.whole
    assert reading.safety is None or [each.text for each in reading.safety] == [remark]


def test_a_transcript_without_the_participant_is_not_checked():
    assert check_safety(dialogue("Q: How are you?")) is None
