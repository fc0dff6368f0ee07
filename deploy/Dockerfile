FROM python:3.13-slim
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY rules /src/rules
COPY migrations /src/migrations
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --system --create-home --home-dir /data stature
USER stature
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/stature.db
ENTRYPOINT ["stature"]
CMD ["serve"]
