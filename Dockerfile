FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
ENV UV_PROJECT_ENVIRONMENT=/opt/tieout
RUN uv sync --locked --no-dev --all-extras --no-install-project
COPY src src
RUN uv sync --locked --no-dev --all-extras --no-editable

FROM python:3.12-slim
# The font is for Chinese labels in charts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 tieout \
    && install -d -m 700 -o tieout /project /project/.tieout
COPY --from=build /opt/tieout /opt/tieout
ENV PATH=/opt/tieout/bin:$PATH PYTHONUNBUFFERED=1
USER tieout
WORKDIR /project
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tieout"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
