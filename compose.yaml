# Put POSTGRES_PASSWORD (letters and digits) and any CARDGAME_ settings in .env, then: docker compose up
x-cardgame: &cardgame
  build: .
  restart: unless-stopped
  stop_grace_period: 40s
  env_file: .env
  environment:
    DATABASE_URL: postgres://cardgame:${POSTGRES_PASSWORD:?set it in .env}@postgres/cardgame
    REDIS_URL: redis://redis/0
  volumes:
    - data:/data
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *cardgame
    command: [serve, --only=web, --host=0.0.0.0]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
      start_period: 60s
  worker:
    <<: *cardgame
    command: [serve, --only=worker]
  schedule:
    <<: *cardgame
    command: [serve, --only=schedule]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardgame
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardgame]
      interval: 5s
      retries: 12
  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database cannot make good, so it keeps no file.
    command: [redis-server, --maxmemory-policy, noeviction, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
