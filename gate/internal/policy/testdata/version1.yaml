# A policy with every key of format version 1. Users have such files: it must keep its meaning, so never edit it.
version: 1
fail-on: warning
min-stability: beta
docs: none
include: ["apps/*", "core/*"]
exclude: "*alpha*"
uses:
  - infra
  - ../deploy/values.yaml
rules:
  deprecated: compatible
  default-changed: breaking
bump:
  packages: [acme-sdk, "@acme/*"]
  skip: [pulumi-command]
  skip-files: ["testdata/*"]
accept:
  - rule: field-required
    subject: core/v1:HostAlias.ip
    package: pulumi-kubernetes
    reason: Every host alias of ours has an address.
    until: 2031-01-31
  - rule: kind-removed
    subject: ["batch/v1beta1:*", "policy/v1beta1:PodSecurityPolicy"]
    reason: Never deployed.
