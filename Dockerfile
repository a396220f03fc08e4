FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The locked packages come first, so that a change to the code does not install them again.
COPY requirements/run.txt .
RUN python -m venv /opt/voice-agent && /opt/voice-agent/bin/pip install --no-deps --requirement run.txt
COPY pyproject.toml README.md LICENSE ./
COPY voice_agent voice_agent
RUN /opt/voice-agent/bin/pip install --no-deps .

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home agent && install -d -o agent -g agent -m 700 /data /models
COPY --from=build /opt/voice-agent /opt/voice-agent
ENV PATH=/opt/voice-agent/bin:$PATH PYTHONUNBUFFERED=1 VOICE_AGENT_DATA_DIR=/data VOICE_AGENT_MODELS_DIR=/models
USER 1000
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 8000
# The first start downloads the speech models.
HEALTHCHECK --start-period=15m --interval=30s --timeout=10s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["voice-agent"]
CMD ["serve", "--host", "0.0.0.0", "--business", "business/business.yaml"]
