from django.http import HttpRequest, HttpResponse

from collecting.admin.pages import game_admin_page, render_admin
from collecting.models import Game


@game_admin_page
def overview(request: HttpRequest, game: Game) -> HttpResponse:
    return render_admin(request, "admin/game_page.html", game.name, {})
