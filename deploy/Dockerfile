# From the repository's root: docker build -f deploy/Dockerfile -t context-steward .
FROM python:3.11-slim-bookworm AS base

FROM base AS build
WORKDIR /src
COPY README.md app.yml constraints.txt pyproject.toml ./
COPY bot bot
COPY core core
RUN python -m venv /opt/context-steward \
 && /opt/context-steward/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM base
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates git tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --no-create-home --home-dir /data steward \
 && install -d -o steward -g steward -m 0700 /data
COPY --from=build /opt/context-steward /opt/context-steward
ENV PATH=/opt/context-steward/bin:$PATH PYTHONUNBUFFERED=1 STEWARD_DATA_DIR=/data
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# tini reaps the helpers that a cancelled git fetch leaves behind.
ENTRYPOINT ["tini", "--", "context-steward"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
