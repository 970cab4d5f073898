FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/adjudica
RUN uv sync --frozen --no-dev --no-editable --extra postgresql --compile-bytecode --no-cache

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data adjudica \
    && install --directory --owner adjudica --mode 700 /data
COPY --from=build /opt/adjudica /opt/adjudica
ENV PATH=/opt/adjudica/bin:$PATH \
    ADJUDICA_DB=/data/adjudica.db
USER adjudica
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s CMD ["python", "-c", \
    "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/api/health')"]
ENTRYPOINT ["adjudica"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
