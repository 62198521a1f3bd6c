"""The host's own files: of one name, broken, or at odds with each other."""

from rulekit.web.shelf import Shelf
from tests.web.serving import in_process, in_thread
from tests.web.tiny_games import GAMES


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return [str(folder / name) for name in files]


def variant(title, body, of="counting.yaml"):
    return f"rulekit: 1\nvariant_of: {of}\nname: {title}\n{body}\n"


def total(client, game, **setup):
    return client.position(client.tokens(game, **setup)[0])["view"]["vars"]["total"]


def test_files_of_one_name_are_each_offered(tmp_path):
    files = {
        "a/counting.yaml": GAMES["counting"],
        "b/counting.yaml": GAMES["counting"].replace("total: 0", "total: 5"),
        "a/mine.yaml": variant("Mine", "vars: {total: 10}"),
        "b/mine.yaml": variant("Mine", "vars: {total: 20}"),
        "c/mine.yaml": variant("Mine", "vars: {total: 30}", "../a/counting.yaml"),
    }
    paths = written(tmp_path, files)
    with in_thread(tmp_path, Shelf([*paths, paths[0]])) as client:
        titles = [game["title"] for game in client.http.get("/api/games").json()["games"]]
        assert titles[:2] == ["Counting", "Counting (counting-2)"]
        assert sum("Counting" in title for title in titles) == 2
        assert [total(client, game) for game in ("counting", "counting-2")] == [0, 5]
        setups = [("counting", "mine"), ("counting-2", "mine"), ("counting", "mine-2")]
        assert [total(client, game, variants=[name]) for game, name in setups] == [10, 20, 30]


def test_broken_files_keep_no_stored_table_down_and_are_taken_up_when_mended(tmp_path):
    files = {"counting.yaml": GAMES["counting"], "mine.yaml": variant("Mine", "vars: {total: 10}")}
    paths = written(tmp_path, files)
    with in_thread(tmp_path, Shelf(paths)) as client:
        token, _ = client.tokens("counting")
    odd = {"counting.yaml": "name: [", "odd.yaml": GAMES["counting"].replace("+= n", "+= m")}
    paths += [written(tmp_path, odd)[1], str(tmp_path / "gone.yaml")]
    with in_process(tmp_path, *paths) as client:
        client.play(token, "add 1")
        assert client.log.read_text().count("mended") == 4
        for game in ("counting", "odd"):
            refused = client.post_table(game)
            assert refused.status_code == 422 and f"({game}.yaml, line" in refused.text
            assert str(tmp_path) not in refused.text
        written(tmp_path, files)
        assert total(client, "counting", variants=["mine"]) == 10


def test_variants_at_odds_are_named_by_their_titles(tmp_path):
    files = {
        "counting.yaml": GAMES["counting"],
        "ten.yaml": variant("Head start", "vars: {total: 10}"),
        "lucky.yaml": variant("Lucky", "vars: {luck: 3}"),
        "twenty.yaml": variant("Flying start", "vars: {total: 20}"),
    }
    with in_thread(tmp_path, Shelf(written(tmp_path, files))) as client:
        assert client.post_table("counting", variants=["ten", "lucky", "twenty"]).json() == {
            "reason": "“Head start” and “Flying start” can't be played together; untick one of them"
        }
