"""The real settings, on a data folder of this test process's own."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="cardgame-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("CARDGAME_")]:
    del os.environ[_name]
os.environ.update(CARDGAME_DATA_DIR=_folder, CARDGAME_RATE_LIMITS="off")
# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
if os.environ.get("REDIS_URL") and (_worker := os.environ.get("PYTEST_XDIST_WORKER")):
    os.environ["REDIS_URL"] = f"{os.environ['REDIS_URL'].rsplit('/', 1)[0]}/{int(_worker[2:]) + 1}"

from cardgame.settings import *  # noqa: E402, F403
from cardgame.settings import DATABASES, REST_FRAMEWORK  # noqa: E402

REST_FRAMEWORK["TEST_REQUEST_DEFAULT_FORMAT"] = "json"
REST_FRAMEWORK["TEST_REQUEST_RENDERER_CLASSES"] = [
    "guards.exact_json.ExactJSONRenderer",
    "rest_framework.renderers.MultiPartRenderer",
]

if DATABASES["default"]["ENGINE"].endswith("sqlite"):
    # A file, so that threads and a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
else:
    DATABASES["default"]["OPTIONS"]["pool"] |= {"max_size": 32, "timeout": 30}  # a connection for each racer
