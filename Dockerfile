FROM python:3.12-slim
ENV PYTHONUNBUFFERED=1 CARDGAME_DATA_DIR=/data CARDGAME_LOG_FORMAT=json

WORKDIR /src
COPY requirements.txt .
# The test runner is in the file for a checkout's sake, and has no place in an image.
RUN grep -v '^pytest' requirements.txt >pins.txt && pip install --no-cache-dir -r pins.txt
COPY . .
RUN pip install --no-cache-dir '.[s3]'

RUN useradd --system --uid 10001 cardgame && install -d -o cardgame /data
USER cardgame
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cardgame"]
CMD ["serve", "--host", "0.0.0.0"]
