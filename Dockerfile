FROM python:3.12-slim

WORKDIR /app
COPY pyproject.toml requirements.lock README.md LICENSE run_agent.py ./
COPY specs specs
COPY blackboard blackboard
COPY agents agents
COPY pressroom pressroom
RUN pip install --no-cache-dir -c requirements.lock ".[cutout]" \
    && useradd --uid 10001 --create-home pressroom \
    && install -d -o pressroom inbox outbox /home/pressroom/state

USER 10001
# What the agents write into outbox/ stays the host user's to edit and delete, whatever that user's id.
ENTRYPOINT ["sh", "-c", "umask 000 && exec \"$@\"", "sh"]
CMD ["pressroom", "--help"]
