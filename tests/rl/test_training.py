import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_an_agent.py"


def test_the_example_learns_to_beat_random(tmp_path):
    printed = subprocess.check_output([sys.executable, EXAMPLE], cwd=tmp_path, text=True)

    trained, _, _, most_for_random = map(float, re.findall(r"-?\d+\.\d+", printed))
    assert trained > most_for_random
