import json

from depscreen.models.pack import load_pack
from depscreen.report.facts import model_facts

LOW = "最近心情很差，每天都很难过，觉得活着很累。晚上睡不着，什么都不想做，经常一个人哭。"
WELL = "最近心情不错，学习也很顺利。周末和朋友一起打篮球，每天都过得很开心。"


def test_a_mandarin_transcript_is_offered_the_pack_that_scores_it(command, tmp_path):
    evidence = []
    for text in (WELL, LOW):
        (path := tmp_path / "talk.txt").write_text(text, "utf-8")
        result = json.loads(command("screen", path, "--pack", "mandarin", "--json")[1])
        assert (result["models"]["text"]["counted"], result["safety_checked"]) == (True, False)
        evidence.append(result["models"]["text"]["evidence"])
    assert evidence[0] < 0 < evidence[1]
    assert "--pack mandarin" in command("screen", path)[1]
    assert "--pack mandarin" not in command("screen", path, "--pack", "mandarin")[1]


def test_its_facts_name_its_limits_and_its_baseline():
    facts = model_facts(load_pack("mandarin").card, "text")
    assert "number of answers alone" in facts["Validation"]
    assert "adolescents" in facts["Warnings"]
    assert "Safety is not checked" in facts["Warnings"]
