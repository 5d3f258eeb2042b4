"""Runs pytest twice: on SQLite, and then the tests that use a database on throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys

from tests.support.chromium import find_chromium
from tests.support.services import Postgres, Redis

NO_TESTS = 5  # pytest's exit status when the arguments select nothing
IN_PARALLEL = ["-q", f"--numprocesses={min((os.cpu_count() or 1) + 1, 8)}"]  # many tests wait
NEEDS = {
    "postgresql": Postgres.available,
    "redis-server": Redis.available,
    "chromium": find_chromium,
}


def run_pytest(arguments, **services):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")
    }
    return subprocess.run([sys.executable, "-m", "pytest", *arguments], env=environment | services).returncode


def main(arguments):
    if missing := [package for package, present in NEEDS.items() if not present()]:
        print(f"Tests that need {', '.join(missing)} cannot run.", file=sys.stderr)
        print(f"  Debian or Ubuntu: sudo apt-get install {' '.join(missing)}", file=sys.stderr)
        print(f"  macOS: brew install {' '.join(missing).replace('-server', '')}", file=sys.stderr)
        if os.environ.get("CI") == "true":
            return 1
    if arguments in ([], ["--all"]):
        arguments = IN_PARALLEL if arguments else [*IN_PARALLEL, "--quick"]
    statuses = [run_pytest(arguments)]
    if Postgres.available() and Redis.available():
        with Postgres(settings={"max_connections": "500"}) as postgres, Redis() as redis:
            # So that the few long tests of this pass run side by side.
            one_by_one = ["--dist=loadgroup"] if "--quick" in arguments else []
            second_pass = ["--database-tests-only", *arguments, *one_by_one]
            statuses.append(run_pytest(second_pass, DATABASE_URL=postgres.url, REDIS_URL=redis.url))
    return max([status for status in statuses if status != NO_TESTS], default=NO_TESTS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
