# Build from the repository's root. The targets are `cpu`, `gpu` and `proxy`.

FROM node:22-bookworm-slim AS wheel
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-pip \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheels .


FROM python:3.11-slim-bookworm AS base
ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/etc/tacit/constraints.txt PYTHONUNBUFFERED=1
COPY constraints.txt /etc/tacit/
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --create-home tacit \
    && install --directory --owner tacit --mode 700 /blobs /home/tacit/.cache
EXPOSE 8470
ENTRYPOINT ["tacit"]


FROM base AS cpu
# PyPI's build for Linux brings gigabytes of CUDA.
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch
RUN --mount=from=wheel,source=/wheels,target=/wheels pip install /wheels/*.whl
USER 10001


FROM base AS gpu
# Triton compiles a launcher for each kernel when it first runs.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/*
RUN pip install torch
RUN --mount=from=wheel,source=/wheels,target=/wheels pip install /wheels/*.whl
USER 10001


FROM caddy:2-alpine AS proxy
COPY infra/Caddyfile /etc/caddy/
COPY --from=wheel /source/services/api/tacit_api/spa /srv
RUN chown -R 10001 /data /config
USER 10001
