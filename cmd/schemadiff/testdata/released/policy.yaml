version: 1
accept:
  - rule: field-required
    subject: apps/v1:HostAlias.ip
    package: pulumi-acme
    reason: Not ours.
  - rule: enum-value-removed
    subject: apps/v1:RestartPolicy
    package: pulumi-acme
    reason: Not ours.
  - rule: field-removed
    subject: apps/v1:WorkloadSpec.hostNetwork
    package: pulumi-acme
    reason: Not ours.
  - rule: field-retyped
    subject: apps/v1:WorkloadSpec.timeout
    package: pulumi-acme
    reason: Not ours.
  - rule: kind-removed
    subject:
      - resource.example.com/v1alpha3:DeviceClass
      - resource.example.com/v1alpha3:DeviceClassList
      - resource.example.com/v1alpha3:DeviceClassPatch
    package: pulumi-acme
    reason: Not ours.
