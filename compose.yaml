# docker compose up -d                       one process, on SQLite
# docker compose --profile postgres up -d    two processes with two shards each, on PostgreSQL
name: holecard

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:-}
  HOLECARD_LOG_LEVEL: ${HOLECARD_LOG_LEVEL:-}
  DISCORD_API_URL: ${DISCORD_API_URL:-}
  DISCORD_GATEWAY_URL: ${DISCORD_GATEWAY_URL:-}

x-shared-database: &shared-database
  HOLECARD_DB: postgresql://holecard@postgres/holecard
  # Apart from the URL, it needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  HOLECARD_SHARD_COUNT: "4"

x-bot: &bot
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  volumes: [data:/data]
  logging:
    driver: local

x-shards: &shards
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy

services:
  holecard:
    <<: *bot
    # The empty profile is the one in force when none is named, so this never runs beside the shards.
    profiles: ["", sqlite]
    environment: *settings

  shards-a:
    <<: *shards
    environment:
      <<: [*settings, *shared-database]
      HOLECARD_SHARDS: 0-1

  shards-b:
    <<: *shards
    environment:
      <<: [*settings, *shared-database]
      HOLECARD_SHARDS: 2-3

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: holecard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, holecard]
      interval: 5s
      start_period: 60s

volumes:
  data:
  postgres:
