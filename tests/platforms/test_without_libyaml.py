import yaml

from rulekit.bundled import bundled_folder


def test_the_parser_in_python_reads_every_question_mark_of_the_bundled_files():
    """It is all that some builds of PyYAML have, and it refuses a bare `?` inside braces."""
    paths = (
        path for top in ("rulesets", "plugins") for path in bundled_folder(top).rglob("*.yaml")
    )
    texts = [text for path in paths if "?" in (text := path.read_text("utf-8"))]
    assert texts and all(yaml.compose(text, yaml.BaseLoader) for text in texts)
