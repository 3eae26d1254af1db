# A server and eight bots, with a key that is made on the first run and kept in a volume:
#     docker compose -f docker/compose.yaml up --build
name: stockstill

x-stockstill: &stockstill
  image: stockstill
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  keygen:
    <<: *stockstill
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [keygen, --output, /var/lib/stockstill/key, --if-missing]
    volumes: ["key:/var/lib/stockstill"]
    network_mode: none
    healthcheck: { disable: true }

  server:
    <<: *stockstill
    depends_on:
      keygen: { condition: service_completed_successfully }
    environment:
      STOCKSTILL_KEY_FILE: /var/lib/stockstill/key
      # What clients call, on the far side of the port mapping.
      STOCKSTILL_PUBLIC_ADDRESS: 127.0.0.1:7717
      STOCKSTILL_HTTP: "[::]:7718"
    ports: ["127.0.0.1:7717:7717/udp", "127.0.0.1:7718:7718"]
    volumes: ["key:/var/lib/stockstill:ro"]

  bots:
    <<: *stockstill
    depends_on:
      server: { condition: service_healthy }
    command: [bots, --server, "127.0.0.1:7717", --count, "8", --seconds, "600"]
    environment:
      STOCKSTILL_KEY_FILE: /var/lib/stockstill/key
    volumes: ["key:/var/lib/stockstill:ro"]
    # Tokens name addresses and not hosts, so the bots share the server's.
    network_mode: service:server
    healthcheck: { disable: true }

volumes:
  key:
