"""However an editor saved a game, and whatever script its names are in, it is the same game."""

import json
import re
import unicodedata
from pathlib import Path
from random import Random

import pytest
import yaml

import rulekit

CLEAN = (Path(__file__).parent / "number-race.yaml").read_text("utf-8")
CLEAN = CLEAN.replace("      win p", '      say "Glückwunsch, {p} – „schön“!"\n      win p')
AS_JSON = json.dumps(yaml.safe_load(CLEAN), indent=2)
SAVED = {
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "a byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 from Notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "accents as separate marks": unicodedata.normalize("NFD", CLEAN).encode(),
    "trailing spaces": CLEAN.replace("\n", "  \n").encode(),
    "trailing tabs": CLEAN.replace("\n", "\t\n").encode(),
    "a tab between words": CLEAN.replace("may lay", "may\tlay").encode(),
    "blank lines everywhere": CLEAN.replace("\n", "\n\n").encode(),
    "no last line end": CLEAN.rstrip().encode(),
    "four spaces": re.sub(r"(?m)^ +", lambda found: found[0] * 2, CLEAN).encode(),
    "document markers": f"---\n{CLEAN}...\n".encode(),
    "comments in rules": CLEAN.replace("deck\n", "deck # don't peek: “ever”\n").encode(),
    "a dash in players": CLEAN.replace("2-4", "2–4").encode(),
    "players in words": CLEAN.replace("2-4", "2 to 4").encode(),
    "a dash in a range": CLEAN.replace("1..6", "1–6").encode(),
    "a times sign": CLEAN.replace("4x3", "4×3").encode(),
    "a spaced times sign": CLEAN.replace("4x3", "4 × 3").encode(),
    "JSON": AS_JSON.encode(),
    "JSON with tabs": json.dumps(json.loads(AS_JSON), indent="\t").encode(),
}
NAMES = ["red", "blue", "deck", "hand", "score", "lay", "card", "worth", "rank", "goal"]
SCRIPTS = {
    "German": "grün weiß Päckchen Händchen Zähler legen Kärtchen Größe Höhe Maß",
    "Russian": "красный синий колода рука счёт ход карта цена ранг цель",
    "Japanese": "赤 青 山札 手札 得点 出す カード 価値 数 目標",
    "Hindi": "लाल नीला गड्डी हाथ अंक चलो पत्ता मूल्य दर्जा लक्ष्य",
    "Arabic": "أحمر أزرق رزمة يد نقاط العب ورقة قيمة رتبة هدف",
    "Thai": "แดง น้ำเงิน กอง มือ แต้ม เล่น ไพ่ ค่า ลำดับ เป้า",
    "Tamil": "சிவப்பு நீலம் கட்டு கை புள்ளி ஆடு சீட்டு மதிப்பு தரம் இலக்கு",
    "YAML's words": "no off on yes y n nil inf nan NaN",
    "Python's words": "class def lambda import self print yield __class__ is exec",
    "the language's own": "north end move top count show let first say turns",
}


def played(game):
    match, luck = game.with_settings(3).start(seed=5), Random(5)
    while not match.over:
        match.play(match.to_move[0], str(luck.choice(match.legal(match.to_move[0]))))
    return match


def story(game):
    return [event["text"] for event in played(game).events(0)]


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_it_was_saved_gives_the_same_story(way, tmp_path):
    path = tmp_path / ("race.json" if "JSON" in way else "race.yml")
    path.write_bytes(SAVED[way])
    assert story(rulekit.load(path)) == story(rulekit.loads(CLEAN))


@pytest.mark.parametrize("script", SCRIPTS)
def test_names_in_any_script_give_the_same_game_and_save(script):
    text = CLEAN
    for old, new in zip(NAMES, SCRIPTS[script].split(), strict=True):
        text = re.sub(rf"\b{old}\b", new, text)
    match, clean = played(rulekit.loads(text)), played(rulekit.loads(CLEAN))
    assert [move.id for _, move in match.history] == [move.id for _, move in clean.history]
    assert (match.winners, match.turns) == (clean.winners, clean.turns)
    assert rulekit.resume(json.loads(json.dumps(match.to_dict()))).view(0) == match.view(0)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("p may lay", "p\u00a0may lay", "no-break space"),
        ("p may lay", "p may\u200b lay", "invisible"),
        ("    p may lay", "\tp may lay", "tab"),
        ("    p may lay", "\u00a0\u00a0\u00a0\u00a0p may lay", "no-break space"),
        ("p may lay", "say ‘hello’", "curly quote"),
        ("when: me.score < goal", "when: me.score < goal else “enough”", "curly quote"),
        ("p.score >= goal", "p.score ≥ goal", "`>=`"),
        ("card.rank * 2", "card.rank × 2", "`*`"),
        ("p.score += roll(die)", "p.score += 7 – roll(die)", "plain `-`"),
        ("faces: 1..6", "faces: 1…6", "two dots"),
        ("colours: [red, blue]", "colours: [red,\u00a0blue]", "no-break space"),
        ("turn(p): |", "turn(p):", "`|`"),
    ],
)
def test_what_a_word_processor_slips_in_is_named(old, new, cause):
    with pytest.raises(rulekit.RulesetError) as raised:
        rulekit.loads(CLEAN.replace(old, new))
    first = raised.value.diagnostics[0]
    assert cause in f"{first.message} {first.hint}"
