# What compose.yaml and several.yaml build on.
services:
  agent:
    build: ..
    init: true
    restart: unless-stopped
    # Longer than VOICE_AGENT_STOP_WAIT_S, so that calls in progress can finish.
    stop_grace_period: 630s
    environment:
      # Only Caddy can reach it, so Caddy's word on a visitor's address can be trusted.
      FORWARDED_ALLOW_IPS: "*"
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    logging: *rotated
