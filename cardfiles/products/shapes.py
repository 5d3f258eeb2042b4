"""The released name of `cardfiles.products.values`."""

from cardfiles.products.values import *  # noqa: F403
