"""The released name of `shop.pages.pulls`."""

from shop.pages.pulls import *  # noqa: F403
from shop.pages.pulls import Pulls as Haul  # noqa: F401
