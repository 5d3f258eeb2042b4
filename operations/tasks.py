from operations.clients.tasks import sweep_clients
from operations.desk.tasks import resume_mass_grants, work_on_mass_grant
from operations.recipe_sweep import sweep_recipes
from operations.showing_off.tasks import renew_tallies

__all__ = ["renew_tallies", "resume_mass_grants", "sweep_clients", "sweep_recipes", "work_on_mass_grant"]
