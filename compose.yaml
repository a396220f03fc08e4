# One business behind HTTPS. It reads .env and business/business.yaml: see docs/going-live.md.
name: voice-agent

services:
  agent:
    extends: {file: deploy/services.yaml, service: agent}
    env_file: .env
    # This way round, Caddy stops last, and carries the calls that are finishing.
    depends_on: [caddy]
    volumes:
      - data:/data
      - models:/models
      - ./business:/data/business

  caddy:
    extends: {file: deploy/services.yaml, service: caddy}
    environment:
      VOICE_AGENT_PUBLIC_URL: ${VOICE_AGENT_PUBLIC_URL:?Set it in .env, as https://agent.example.com}
    volumes:
      - ./deploy/caddy:/etc/caddy:ro
      - certificates:/data

volumes:
  data:
  models:
  certificates:
