from django.contrib.admin.apps import AdminConfig


class CreatorAdminConfig(AdminConfig):
    default_site = "collecting.admin.site.CreatorSite"
