# Adjudica on PostgreSQL. docs/deployment.md has the steps.
services:
  adjudica:
    build: .
    restart: unless-stopped
    environment:
      ADJUDICA_DB: postgresql://adjudica@database/adjudica
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env}
      ADJUDICA_URL: ${ADJUDICA_URL:-}
      ADJUDICA_WORKERS: ${ADJUDICA_WORKERS:-2}
      # A proxy on the host reaches the container from Docker's own network.
      FORWARDED_ALLOW_IPS: 172.16.0.0/12,192.168.0.0/16
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - cache:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: adjudica
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username adjudica
      interval: 5s
      retries: 12

volumes:
  cache:
  database:
