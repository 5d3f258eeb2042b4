import pytest

from accounts.models import User
from tests.support.admin import signed_in
from tests.support.games import api_client


@pytest.fixture
def staff(db):
    return User.objects.create_user("staff", is_staff=True)


def test_staff_set_a_plan_with_an_end_but_cannot_raise_an_account(staff, ann):
    client = signed_in(staff)
    assert "ann" in client.get("/admin/accounts/user/?plan__exact=").text
    typed = {"plan": "pro", "plan_ends_0": "2001-01-31", "plan_ends_1": "12:00", "is_superuser": "on"}
    assert client.post(f"/admin/accounts/user/{ann.pk}/change/", typed).status_code == 302
    ann.refresh_from_db()
    assert (ann.plan, ann.plan_ends.year, ann.is_pro, ann.is_superuser) == ("pro", 2001, False, False)
    assert client.get("/admin/accounts/user/?password__startswith=p").status_code == 400


def test_only_staff_set_a_plan_by_rest(staff, ann):
    path = "/api/v1/accounts/ann/plan/"
    assert api_client(ann).put(path, {"plan": "free"}).status_code == 403
    assert api_client(staff).put(path, {"plan": "free"}).json() == {
        "plan": "free",
        "plan_ends": None,
        "pro": False,
    }


def test_a_plan_given_a_date_alone_ends_with_that_day(admin_client, ann):
    typed = {"plan": "pro", "plan_ends_0": "2031-03-07", "plan_ends_1": "", "is_active": "on"}
    assert admin_client.post(f"/admin/accounts/user/{ann.pk}/change/", typed).status_code == 302
    ann.refresh_from_db()
    assert ann.plan_ends.isoformat() == "2031-03-07T23:59:59+00:00"
