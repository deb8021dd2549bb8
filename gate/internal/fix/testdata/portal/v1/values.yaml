server:
  replicas: 1
  config:
    url: https://example.com
    timeout: 60s
metrics:
  port: 9090
legacy: false
