server:
  replicas: 1
  metrics:
    port: 9090
configs:
  main:
    url: https://example.com
    timeout: 60s
