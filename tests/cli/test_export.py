"""`istanbul-widget export`. The page itself is tried in `browser/test_study.py`."""

import gzip
import re
from base64 import b64decode

from istanbul_widget import Game, cli
from tests.support import position


def exported(game, folder, *options):
    game.save(folder / "game.json")
    assert cli.main(["export", str(folder / "game.json"), *options]) == 0
    page = (folder / "game.html").read_text(encoding="utf-8")
    return page, gzip.decompress(b64decode(re.search(r'id="replay">([^<]*)<', page)[1])).decode()


def test_names_and_comments_cannot_end_the_script(tmp_path):
    game = Game(["</script><b>", "Kenji"], seed=1)
    game.comment(0, "</script><!--")
    page, data = exported(game, tmp_path, "--lang=ja")
    assert page.count("</script>") == 2
    assert '<html lang="ja">' in page
    assert "&lt;/script&gt;&lt;b&gt;" in page
    assert "</script><!--" in data


def test_a_running_game_is_exported_without_its_hands(tmp_path):
    first, second = (exported(Game(start=position(cards=[card])), tmp_path)[1] for card in ("far", "gem"))
    assert first == second


def test_a_bad_file_is_one_line_of_error_and_the_game_is_never_overwritten(tmp_path, capsys):
    file = tmp_path / "game.json"
    Game().save(file)
    text = file.read_text(encoding="utf-8")
    assert cli.main(["export", str(file), "--output", str(file)]) == 1
    assert file.read_text(encoding="utf-8") == text
    file.write_text(text[:100], encoding="utf-8")
    assert cli.main(["export", str(file)]) == 1
    assert "truncated" in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "game.html").exists()
