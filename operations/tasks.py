from operations.desk.tasks import resume_mass_grants, work_on_mass_grant

__all__ = ["resume_mass_grants", "work_on_mass_grant"]
