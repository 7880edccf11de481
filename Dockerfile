# Debian's own Python, so that .ci/image can replay this file exactly where no Docker engine runs.
FROM debian:trixie-slim

# Graphviz comes in pygraphviz's wheel, which needs the libraries named after Python.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3-venv \
        libexpat1 libglib2.0-0t64 libx11-6 libxext6 libxrender1 \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH LANG=C.UTF-8
# Large blocks go back to the system when they are freed. Otherwise each agent keeps all that a photo once took.
ENV MALLOC_MMAP_THRESHOLD_=1048576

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
