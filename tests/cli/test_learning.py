"""The terminal teaches."""

from tests.cli.running import run
from tests.session.guided import guided_in


def test_a_newcomer_is_briefed_and_can_ask_about_terms_places_and_the_enemy(tmp_path):
    typed = ["?volley", "?", "ridge", "pass", "pass", "why fox", "log all"]
    ran = run("play", guided_in(tmp_path), "--seed", 2, typed=typed)

    assert "What wins: Hold the ridge by round 6." in ran.words
    assert "Round 1 of 6, Marches. Score: blue 0 of 3" in ran.words
    assert ran.words.count("Note: The wood gives cover") == 1
    assert ran.after("?volley") == "volley: All the picket's rifles at once."
    assert "Move: One step along a path." in ran.after("?")
    assert "Ann cannot reach ridge in one step (2)." in ran.after("ridge")
    assert "Fox prowls to ford. The rule: A volley is fired." in ran.after("why fox")
    assert "You chose: Stay (Ann)." in ran.after("log all")
