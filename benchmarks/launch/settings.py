"""The real settings, with the textbook's route added."""

from cardgame.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.launch.textbook"
