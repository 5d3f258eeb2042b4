from cardgame import wsgi
from cardgame.environment import number
from cardgame.serving.gateway import Gateway

application = Gateway(wsgi.application, threads=max(1, number("CARDGAME_THREADS", 8)))
