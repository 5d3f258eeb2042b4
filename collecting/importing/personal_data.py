from accounts.personal_tables import PersonalTable
from collecting.models.imports import ImportJob

TABLES = [PersonalTable(ImportJob, "by", "imports", "file_name size", erased=True)]
