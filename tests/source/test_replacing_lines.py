"""A variant's `replace`."""

import pytest
import yaml

import rulekit
from rulekit.errors import RulesetError

GAME = """rulekit: 1
name: Game
players: 1
vars: {score: 0}
actions:
  go:
    do: |
      score += 1
      if score > 0:
        score += 10
      score += 1
rules:
  play: players[0] must go
"""


@pytest.fixture
def load(tmp_path):
    def varied(*edits):
        (tmp_path / "game.yaml").write_text(GAME)
        paths = [tmp_path / f"v{at}.yaml" for at in range(len(edits))]
        for path, text in zip(paths, edits, strict=True):
            path.write_text(f"rulekit: 1\nvariant_of: game\n{text}\n")
        return rulekit.load(tmp_path / "game.yaml", variants=paths)

    return varied


def test_two_variants_replace_different_lines_of_one_action(load):
    game = load(
        'replace: {go: {old: score += 10, new: "score += 20\\nscore += 300"}}',
        "replace: {go: [{old: 'if score  > 0:', new: 'repeat 2:'}]}",
    )
    match = game.start()
    match.play(0, "go")
    assert match.view(0)["vars"]["score"] == 642
    assert "replace" not in yaml.safe_load(game.source)


@pytest.mark.parametrize(
    ("edit", "place", "said"),
    [
        ("go: {old: score += 10, new: scor += 2}", "v0.yaml:3:39", "`scor`"),
        ("go: {old: score += 10, new: score += }", "v0.yaml:3:", "error"),
        ("go: {old: 'if score > 0:', new: score = 2}", "game.yaml:10:", "error"),
        ("go: {old: score += 11, new: end}", "v0.yaml:3:21", "the nearest is `score += 1"),
        ("go: {old: score += 1, new: end}", "v0.yaml:3:21", "stands 2 times"),
        ('go: {old: "score += 1\\nscore += 10", new: end}', "v0.yaml:3:", "don't follow"),
        ("goo: {old: end, new: end}", "v0.yaml:3:11", "did you mean `go`?"),
        ("go: {old: end}", "v0.yaml:3:", "needs `new`"),
        ("go: end", "v0.yaml:3:", "`old` and `new`"),
    ],
)
def test_a_mistake_is_shown_in_the_file_that_has_it(load, edit, place, said):
    with pytest.raises(RulesetError) as refusal:
        load(f"replace: {{{edit}}}")
    assert place in str(refusal.value) and said in str(refusal.value)


@pytest.mark.parametrize(
    "other", ["actions: {go: {do: end}}", "replace: {go: {old: score += 10, new: null}}"]
)
def test_a_replaced_line_is_never_lost_to_another_variant(load, other):
    ours = "replace: {go: {old: score += 10, new: end}}"
    for pair in ((ours, other), (other, ours)):
        with pytest.raises(RulesetError, match=r"both change `actions\.go\.do"):
            load(*pair)
