"""The released name of `balancing.dashboard`."""

from balancing.dashboard import *  # noqa: F403
from balancing.dashboard import DashboardFigures as Takings  # noqa: F401
from balancing.dashboard import dashboard_figures as takings  # noqa: F401
