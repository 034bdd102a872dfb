"""Trains a linear policy by REINFORCE on the game that `areagame new` makes, and sets it against `random`."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import areagame
from areagame.rl import SideEnv

EPISODES, TEST_GAMES, LEARNING_RATE = 400, 100, 0.005
chance = np.random.default_rng(1)


def play(env, weights, seed):
    """Plays one episode. Returns its score, and the change of weights that would make its actions likelier."""
    seen, _ = env.reset(seed=seed)
    score, gradient, done = 0, np.zeros_like(weights), False
    while not done:
        allowed = np.flatnonzero(seen["action_mask"])
        liking = weights[allowed] @ seen["observation"]
        odds = np.exp(liking - liking.max())
        odds /= odds.sum()
        action = chance.choice(allowed, p=odds)
        gradient[allowed] += np.outer((allowed == action) - odds, seen["observation"])
        seen, reward, done, _, _ = env.step(action)
        score += reward
    return score, gradient


with tempfile.TemporaryDirectory() as folder:
    subprocess.run([sys.executable, "-m", "areagame", "new", "pupil"], cwd=folder, check=True, capture_output=True)
    sys.path.insert(0, str(Path(folder, "pupil", "src")))
    from areagame_pupil import game

    env = SideEnv(game, reward="score")
    weights, usual = np.zeros((len(env.action_names), len(env.feature_names))), 0
    for episode in range(EPISODES):
        score, gradient = play(env, weights, episode)
        weights += LEARNING_RATE * (score - usual) * gradient
        usual += 0.05 * (score - usual)

    trained = np.mean([play(env, weights, EPISODES + number)[0] for number in range(TEST_GAMES)])
    random = areagame.simulate(game, TEST_GAMES, players={env.side: "random"}, workers=1).score(env.side)

print(f"trained: {trained:.2f} points a game")
print(f"random:  {random.value:.2f} ({random.low:.2f} to {random.high:.2f})")
if trained <= random.high:
    sys.exit("The agent has not beaten random.")
