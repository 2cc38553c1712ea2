# A lab on one host. See docs/deployment.md.
name: tacit

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 60s

x-environment: &environment
  TACIT_DATABASE_URL: postgresql://tacit:${POSTGRES_PASSWORD:?Copy infra/example.env to .env, and fill it in}@postgres/tacit
  TACIT_BROKER_URL: redis://:${REDIS_PASSWORD:?Copy infra/example.env to .env, and fill it in}@redis
  TACIT_BLOB_URL: ${TACIT_BLOB_URL:-file:///blobs}
  # Passed on only if they are set.
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_ENDPOINT:
  AWS_REGION:
  TACIT_RESULT_DAYS:
  TACIT_TRITON:

x-tacit: &tacit
  <<: *service
  build: { dockerfile: infra/Dockerfile, target: cpu }
  init: true
  environment: *environment
  volumes:
    - blobs:/blobs
    - cache:/home/tacit/.cache
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *tacit
  healthcheck:
    <<: *health
    test: [CMD, tacit, worker, --check]

services:
  postgres:
    <<: *service
    image: postgres:17-bookworm
    user: postgres
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
    environment:
      POSTGRES_USER: tacit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      # While it makes its first database, it answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tacit]

  redis:
    <<: *service
    image: redis:7-bookworm
    user: redis
    command: [redis-server, /etc/redis.conf]
    configs: [{ source: redis, target: /etc/redis.conf }]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, -e, ping]

  migrate:
    <<: *tacit
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *tacit
    command: [api, --host, 0.0.0.0, --port, "8470"]
    deploy: { replicas: 2 }
    environment:
      <<: *environment
      TACIT_PUBLIC_URL: ${TACIT_PUBLIC_URL:?Copy infra/example.env to .env, and fill it in}
      # It publishes no port, so every request comes through the proxy.
      TACIT_TRUSTED_PROXIES: "*"
      TACIT_QUOTA_BYTES:
      TACIT_OIDC_ISSUER:
      TACIT_OIDC_CLIENT_ID:
      TACIT_OIDC_CLIENT_SECRET:
      TACIT_OIDC_LABEL:
      TACIT_OIDC_DOMAINS:
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8470/readyz').raise_for_status()"]

  interactive:
    <<: *worker
    command: [worker, --queues, interactive]

  batch:
    <<: *worker
    command: [worker, --queues, batch]
    # Niceness counts only within a container.
    cpu_shares: 64

  gpu:
    <<: *worker
    profiles: [gpu]
    build: { dockerfile: infra/Dockerfile, target: gpu }
    command: [worker, --queues, "interactive,batch", --device, cuda]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  proxy:
    <<: *service
    build: { dockerfile: infra/Dockerfile, target: proxy }
    cap_add: [NET_BIND_SERVICE]
    environment:
      TACIT_PUBLIC_URL: ${TACIT_PUBLIC_URL}
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8471"]

configs:
  redis:
    # It only carries job ids, which the database can give again.
    content: |
      requirepass ${REDIS_PASSWORD}
      save ""

volumes:
  blobs:
  cache:
  certificates:
  postgres:
