from accounts.personal_tables import PersonalTable
from collecting.jobs.models import Job

TABLES = [PersonalTable(Job, "by", "jobs", "created_at path answer_status", erased=True)]
