import yaml

from rulekit.bundled import bundled_folder


def test_the_parser_in_python_reads_every_bundled_file():
    """It is all that some builds of PyYAML have, and it refuses a bare `?` inside braces."""
    paths = [
        *bundled_folder("rulesets").glob("*.yaml"),
        *bundled_folder("plugins").glob("*/*.yaml"),
    ]
    assert paths
    for path in paths:
        with path.open(encoding="utf-8") as file:
            assert yaml.compose(file, yaml.BaseLoader)
