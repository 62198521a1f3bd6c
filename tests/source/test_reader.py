import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit import limits
from rulekit.bundled import bundled_folder
from rulekit.errors import RulekitError, RulesetError
from rulekit.source import reader
from rulekit.source.nodes import to_data
from rulekit.source.reader import from_data, read_file, read_text


def refusal(text):
    with pytest.raises(RulesetError) as caught:
        read_text(text)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    "word",
    ["no", "off", "yes", "True", "010", "3:1", "2024-01-02", "0x1f", "1e3", "1_000", "~", "9" * 30],
)
def test_words_that_yaml_would_convert_stay_text(word):
    assert to_data(read_text(f"{word}: {word}")) == {word: word}


def test_flags_null_and_plain_decimals_are_typed():
    found = to_data(read_text("[true, false, null, 0, -12, 0.8, '12', \"true\"]"))
    assert repr(found) == repr([True, False, None, 0, -12, 0.8, "12", "true"])


STYLES = {
    "plain": "größe: one TARGET two",
    "plain over lines": "a: one\n    two\n\n  TARGET three",
    "single quotes": "a: 'it''s ''\n   x TARGET'",
    "double quotes": 'a: "\\u00e9\\t\\"\\x41\\\n   \\ \\n  TARGET"',
    "literal": "a: |  # TARGE\n    if x:\n\n        😀 TARGET\n    y\n",
    "literal with an indent": "a:\n  - |2-\n       one\n    TARGET\n",
    "folded": "a: >\n  one\n  two\n\n    deep\n  TARGET\n",
    "in braces": "a: {b: [x,\n  y TARGET]}",
    "anchored": "a: &x\n  # comment\n  one TARGET\nb: *x",
    "json": '{\n\t"a": "\\ud83c\\udfb2\\/\\n  TARGET"\n}',
}


def scalars(node):
    if hasattr(node, "text") and isinstance(node.text, str):
        return [node]
    children = node.items if hasattr(node, "items") else [value for _, value in node]
    return [found for child in children for found in scalars(child)]


@pytest.mark.parametrize("loader", [reader._LOADER, yaml.BaseLoader])
@pytest.mark.parametrize("ending", ["\n", "  \r\n"])
@pytest.mark.parametrize("text", STYLES.values(), ids=STYLES)
def test_a_word_in_any_style_of_scalar_has_its_line_and_column(text, ending, loader, monkeypatch):
    monkeypatch.setattr(reader, "_LOADER", loader)
    scalar = scalars(read_text(text.replace("\n", ending)))[-1 if "{b" in text else 0]
    start = scalar.text.index("TARGET")
    span = scalar.span_of(start, start + 6)
    assert span.text == "TARGET"
    assert text.split("\n")[span.line - 1][span.column - 1 :].startswith("TARGET")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text("ab é'\"\\\n", min_size=1, max_size=60), st.sampled_from([None, "'", '"', "|", ">"]))
def test_every_letter_of_a_scalar_maps_to_itself_in_the_file(value, style):
    text = yaml.dump({"k": value}, default_style=style, width=10, allow_unicode=True)
    text = re.sub(r" +\n", "\n", text)
    scalar = read_text(text).get("k")
    assert scalar.text == yaml.load(text, yaml.BaseLoader)["k"]
    places = [scalar.span_of(at, at + 1) for at, char in enumerate(scalar.text) if char in "abé"]
    assert [span.text for span in places] == re.findall("[abé]", scalar.text)
    assert [span.start for span in places] == sorted({span.start for span in places})


def test_the_indentation_inside_a_block_has_its_place():
    scalar = read_text("a: |\n  if x:\n      y\n").get("a")
    span = scalar.span_of(6, 10)
    assert (span.line, span.column, span.text) == (3, 3, "    ")


CLEAN = (bundled_folder("rulesets") / "kleine-monster.yaml").read_bytes().decode(
    "ascii", "ignore"
) + ("süß: Größe „groß“ 2–4 3×3\n")
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "big-endian utf-16": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "trailing space": CLEAN.replace("\n", " \t\n").encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "decomposed accents": CLEAN.replace("ü", "u\u0308").encode(),
    "tab after a colon": CLEAN.replace("name: ", "name:\t").encode(),
    "document marks": f"---\n{CLEAN}...\n---\n".encode(),
    "json": json.dumps(to_data(read_text(CLEAN)), indent="\t").encode(),
    "json on one line": json.dumps(to_data(read_text(CLEAN)), separators=",:").encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(content, tmp_path):
    (tmp_path / "game.yml").write_bytes(content)
    assert to_data(read_file(tmp_path / "game.yml")) == to_data(read_text(CLEAN))


def test_a_guessed_encoding_is_never_silent(tmp_path):
    (tmp_path / "a.yaml").write_bytes("a: 1\r\nb: Bär".encode("cp1252"))
    warnings = []
    read_file(tmp_path / "a.yaml", warnings)
    assert [(w.span.line, w.span.text, w.severity) for w in warnings] == [(2, "ä", "warning")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a: ä\n".encode() + "b: ä".encode("cp1252"), "unknown or mixed"),
        ("name: Крестики".encode("cp1251"), "unknown or mixed"),
        ("a: b".encode("utf-16")[:-1], "unknown or mixed"),
        (b"PK\x03\x04\x14\x00", "word processor"),
        (b"{\\rtf1\\ansi name: x}", "rich text"),
        (b"a: \x00\x01", "control character"),
    ],
)
def test_what_is_not_plain_text_is_refused_with_the_cause(content, cause, tmp_path):
    (tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(RulesetError, match=cause):
        read_file(tmp_path / "a.yaml")


def test_look_alikes_inside_text_and_rules_are_let_through():
    text = "a: Prêt\xa0?\nb: |\n  say “Hi”\n  \xa0x\xa0= 1\nc: '\xa0'\nd: say “Hi”\ne: a\xa0b"
    assert to_data(read_text(text)) == {
        "a": "Prêt\xa0?",
        "b": "say “Hi”\n\xa0x\xa0= 1\n",
        "c": "\xa0",
        "d": "say “Hi”",
        "e": "a\xa0b",
    }


def test_a_comment_that_may_be_part_of_a_sentence_gets_a_warning():
    warnings = []
    text = "about: The # of cards\nname: Snap  # title\ndoc: Done. # note\nx: y #z"
    assert read_text(text, warnings=warnings).text("about") == "The"
    assert [warning.span.line for warning in warnings] == [1]


def test_all_slips_of_a_file_are_reported_at_once():
    with pytest.raises(RulesetError) as caught:
        read_text("a: 1\na: 2\nb: {doc: x, y}\nc: “d”\n")
    assert [found.span.line for found in caught.value.diagnostics] == [2, 3, 4]


def test_aliases_repeat_a_value_or_lend_their_entries():
    found = to_data(read_text("a: &x {p: 1, q: 2}\nb: *x\nc: {<<: *x, q: 3}"))
    assert found == {"a": {"p": 1, "q": 2}, "b": {"p": 1, "q": 2}, "c": {"p": 1, "q": 3}}


def test_a_tag_never_names_python():
    assert "can't start with `!`" in refusal("a: !!python/name:os.getcwd ''").message


def doubling(item):
    return f"a0: &a0 {item}\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(28))


TOO_MUCH = {
    "size": ("#" * (limits.FILE_BYTES + 1), "larger than the limit"),
    "brackets": ("[" * 500_000, "nested more than"),
    "dashes": ("- " * 400_000, "nested more than"),
    "values": ("[" + "1," * 400_000 + "]", "values"),
    "aliases": ("a: &a 1\nb: [" + "*a," * 2000 + "]", "aliases"),
    "alias explosion": (doubling("x"), "values"),
    "long text repeated": (doubling("x" * 100_000), "longer than"),
    "depth through aliases": (
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
        "nested more than",
    ),
    "alias to itself": ("a: &a [*a]", "there is none before it"),
}


@pytest.mark.parametrize(("text", "cause"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_file_past_a_limit_is_refused(text, cause):
    assert cause in refusal(text).message


def test_python_data_gets_lines_to_point_at():
    root = from_data({"rules": {"play": "a\nb\n"}, "n": (1, 2.5, None, 1e-5)}, "<mine>")
    assert to_data(root) == {"rules": {"play": "a\nb\n"}, "n": [1, 2.5, None, 1e-5]}
    assert str(root.section("rules").get("play").span_of(2, 3)) == "<mine>:4:5"


def test_python_data_that_is_not_plain_is_refused():
    circle = []
    circle.append(circle)
    for data in (circle, {"a": {1, 2}}, {"a": float("nan")}, {(1, 2): 3}):
        with pytest.raises(RulekitError, match=r"^<mine>: "):
            from_data(data, "<mine>")
