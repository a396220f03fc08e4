# Several businesses behind one Caddy. Each has its own container, secrets, database and network.
# To add one, copy a service with its network and volume, and its entry in caddy/several.Caddyfile.
name: voice-agents

services:
  dentist:
    extends: {file: services.yaml, service: agent}
    env_file: ../business/dentist.env
    # This way round, Caddy stops last, and carries the calls that are finishing.
    depends_on: [caddy]
    networks: [dentist]
    volumes:
      - dentist:/data
      - models:/models
      - ../business/dentist:/data/business

  salon:
    extends: {file: services.yaml, service: agent}
    env_file: ../business/salon.env
    depends_on: [caddy]
    networks: [salon]
    volumes:
      - salon:/data
      - models:/models
      - ../business/salon:/data/business

  caddy:
    extends: {file: services.yaml, service: caddy}
    command: [caddy, run, --config, /etc/caddy/several.Caddyfile, --adapter, caddyfile]
    networks: [dentist, salon]
    volumes:
      - ./caddy:/etc/caddy:ro
      - certificates:/data

networks:
  dentist:
  salon:

volumes:
  dentist:
  salon:
  models:
  certificates:
