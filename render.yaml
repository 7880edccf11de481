# A Render Blueprint: the page, /mcp and the four agents in one service, and the board beside it. See docs/mcp.md.
services:
  - type: web
    name: pressroom
    runtime: docker
    plan: standard  # 2 GB; the smaller plans have 512 MB, too little for the five processes. See docs/benchmarks.md
    dockerCommand: pressroom serve --host 0.0.0.0 --port 10000
    healthCheckPath: /healthz
    envVars:
      - key: PORT
        value: "10000"
      - key: PRESSROOM_REDIS_URL
        fromService:
          type: keyvalue
          name: pressroom-board
          property: connectionString
      - key: PRESSROOM_TOKEN
        generateValue: true
      - key: PRESSROOM_LIVE_IMAGES
        value: "0"

  - type: keyvalue
    name: pressroom-board
    plan: starter  # 256 MB, synced once a second; the free plan loses every job at a restart
    ipAllowList: []  # reachable only on the private network
    maxmemoryPolicy: noeviction
