lockfileVersion: '6.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

dependencies:
  '@acme/core':
    specifier: ^1.0.0
    version: 1.0.0
  '@pulumi/acme':
    specifier: ^2.0.0
    version: 2.4.0(@acme/core@1.0.0)
  '@pulumi/direct':
    specifier: file:direct.tgz
    version: file:direct.tgz
  acme_kit:
    specifier: ^3.0.0
    version: 3.0.0(@acme/core@1.0.0)
  gadget:
    specifier: npm:@pulumiverse/gadget@0.3.0-alpha.17
    version: /@pulumiverse/gadget@0.3.0-alpha.17

packages:

  /@acme/core@1.0.0:
    resolution: {integrity: sha512-aOgqVm5MSUEOei7XUiw8Fcuxb6YUUIKjEbe5+4WKlcTGGDUaWHkW7HmChLFE1HxD1UhmAM63olGg0YIcHLDSxw==}
    dev: false

  /@pulumi/acme@1.9.0(@acme/core@1.0.0):
    resolution: {integrity: sha512-dTDlEa78s6e+2BqldSm7UtbPEv5o6qYrimM8lnKkkepFGfAHkZwxmt7MSZSCRt/nmRHQ8154L7CiuPC43m41Ag==}
    peerDependencies:
      '@acme/core': ^1.0.0
    dependencies:
      '@acme/core': 1.0.0
    dev: false

  /@pulumi/acme@2.4.0(@acme/core@1.0.0):
    resolution: {integrity: sha512-4cOsY60dZmrUuXcgdXqmrWESgMp4/BmGGJfcYMHM8UA34mK7VSJi31fzEp2+SbRAw0s0EA5fGeNhMrKXhX9GdA==}
    peerDependencies:
      '@acme/core': ^1.0.0
    dependencies:
      '@acme/core': 1.0.0
    dev: false

  /@pulumiverse/gadget@0.3.0-alpha.17:
    resolution: {integrity: sha512-bDP/P0wWuy/H0srEEXmt4fTY3ZW94nXji+dnE7Rpy7bDEE1iaLHxE21fczfPQrHglpwU93x94ObVRSJTird/Rw==}
    dev: false

  /acme_kit@3.0.0(@acme/core@1.0.0):
    resolution: {integrity: sha512-n/irE5WS83n0Xzgsz/bqDNx7tMHq+fh0j6uz37sJBtOKEGU5QenIKv+yfti8Yppoks2k8Y7NfyQVGGX/nmI07Q==}
    dependencies:
      version: 5.0.0
      '@pulumi/acme': 1.9.0(@acme/core@1.0.0)
    transitivePeerDependencies:
      - '@acme/core'
    dev: false

  /version@5.0.0:
    resolution: {integrity: sha512-PF1NV2jHGRZzWES5oB1y9xiAkO6aLGcYMOAIoSk3/wD0MmgzfhjCrjBr+MDeAcDFL+OeCKP+rF/+wABDHNMkJQ==}
    dev: false

  file:direct.tgz:
    resolution: {integrity: sha512-0ERIHi9yVcj6NjGteplOhgNBQlf+XdmewPoZ0kHHXbWWEWGT2Ic1N9itUzRsBC5cJEWb2rfSImkRVm67s0HJgw==, tarball: file:direct.tgz}
    name: '@pulumi/direct'
    version: 9.0.0
    dev: false
