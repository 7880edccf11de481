name: pressroom

x-pressroom: &pressroom
  build: .
  init: true
  restart: unless-stopped
  user: "10001"
  env_file:
    - path: .env
      required: false
  environment:
    # Set PRESSROOM_COMPOSE_REDIS_URL to use a Redis or Valkey of your own.
    PRESSROOM_REDIS_URL: ${PRESSROOM_COMPOSE_REDIS_URL:-redis://redis:6379/0}
    PRESSROOM_HOME: /home/pressroom/state
    PRESSROOM_INBOX: /app/inbox
    PRESSROOM_OUTBOX: /app/outbox
    # Bind mounts from Windows and macOS don't always report changes.
    WATCHFILES_FORCE_POLLING: "true"
  extra_hosts:
    - host.docker.internal:host-gateway  # Ollama on the host: OPENAI_BASE_URL=http://host.docker.internal:11434/v1
  depends_on:
    redis:
      condition: service_healthy

x-health: &health
  interval: 30s
  timeout: 10s
  start_period: 20s

services:
  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    restart: unless-stopped
    ports:
      - 127.0.0.1:6379:6379
    volumes:
      - board:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      timeout: 2s
      retries: 60

  # Runs once. The folders belong to the host's user, whose id the agents don't share.
  folders:
    image: redis:7.4-alpine
    user: "0"
    entrypoint: [chmod, a+rwx, /app/inbox, /app/outbox]
    network_mode: none
    volumes: &folders
      - ./inbox:/app/inbox
      - ./outbox:/app/outbox

  planner:
    <<: *pressroom
    command: [python, run_agent.py, planner]
    volumes: *folders
    depends_on:
      redis:
        condition: service_healthy
      folders:
        condition: service_completed_successfully
    healthcheck:
      <<: *health
      test: [CMD, python, run_agent.py, planner, --health]

  writer:
    <<: *pressroom
    command: [python, run_agent.py, writer]
    healthcheck:
      <<: *health
      test: [CMD, python, run_agent.py, writer, --health]

  visual:
    <<: *pressroom
    command: [python, run_agent.py, visual]
    healthcheck:
      <<: *health
      test: [CMD, python, run_agent.py, visual, --health]

  reviewer:
    <<: *pressroom
    command: [python, run_agent.py, reviewer]
    healthcheck:
      <<: *health
      test: [CMD, python, run_agent.py, reviewer, --health]

  web:
    <<: *pressroom
    # `docker compose logs web` shows the link, with a token made at the first start unless PRESSROOM_TOKEN is set.
    command: [pressroom, serve, --host, 0.0.0.0, --port, "8000", --no-agents, --make-token]
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - web:/home/pressroom/state
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

volumes:
  board:
  web:
