apiVersion: v2
name: site
version: 0.1.0
dependencies:
  - name: acme
    alias: operator
    version: ^2.0.0
    repository: https://example.com/charts
  - name: gadget
    version: v0.3.0
    repository: https://example.com/charts
  - name: direct
    version: 9.0.0
    repository: file://direct
