---
lockfileVersion: '9.0'

importers:

  .:
    configDependencies:
      acme-settings:
        specifier: 1.0.0
        version: 1.0.0

packages:

  acme-settings@1.0.0:
    resolution: {integrity: sha512-LE0Jajec9WQvHiGFAymOBhJKfDVAAkKcJglH7wCA8xY5YAyKgKOXhYexJkUXB/TdJfyQMtNSLAt5dFExvIjkZA==}

snapshots:

  acme-settings@1.0.0: {}

---
lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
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
        version: '@pulumiverse/gadget@0.3.0-alpha.17'

packages:

  '@acme/core@1.0.0':
    resolution: {integrity: sha512-eXdGDrmXw23uuodJY6QVmvK3X7+BJN4YfAL1GeANf4uw51YnG29K9JHsTODlE4PH2L9BoIBWo44ut3IjpiLsNQ==}

  '@pulumi/acme@1.9.0':
    resolution: {integrity: sha512-MtQjcDNsOkaZRrePfa2dOfvgcC+O4IiKAes8vRj95PbzzycY0L4P9C6juyFgGbZEaLIaNMlHl7bx/xnqJUsHaw==}
    peerDependencies:
      '@acme/core': ^1.0.0

  '@pulumi/acme@2.4.0':
    resolution: {integrity: sha512-nEMPb3OLTZdpxqJAXwbEtL2RB5P7L5WcbhJjc4ZmXSbfeHQQTc0Ki+eb7Pb25Rn2ZUQRHNMODBDsmHKp25yc4g==}
    peerDependencies:
      '@acme/core': ^1.0.0

  '@pulumi/direct@file:direct.tgz':
    resolution: {integrity: sha512-JgIwjOgGB1OfnPZnOb9i/aMk6pB6v982Vdk7vvMexIVv+73xynxaaJ+AzAV3Elc3p7zGLzRIHNe/LNqUzpQLrg==, tarball: file:direct.tgz}
    version: 9.0.0

  '@pulumiverse/gadget@0.3.0-alpha.17':
    resolution: {integrity: sha512-0Pxp7GAzlBsc/odGzXLQorGthTk/Ms43lfqttOXTweQ+Fe7/wUUd+ePWJ5hUlP0YlPDGIBlQy/0zW4+vPjhycQ==}

  acme_kit@3.0.0:
    resolution: {integrity: sha512-GW2qehTKgdY+chN2XH06MKrOfqxogs69Nt6VaLbq77uEIRs47AdSMOUbVqE1nOhb67d2twHwI6kJ2Nuwe1wekA==}

  version@5.0.0:
    resolution: {integrity: sha512-++bQR6ArbkeqruUDd0gbNkRQl8xy7Vb1+PvYB9el3k7mujzXPFbb2M60cmV9pdUeMFb3sW2dcxXFtM3j6jrVwA==}

snapshots:

  '@acme/core@1.0.0': {}

  '@pulumi/acme@1.9.0(@acme/core@1.0.0)':
    dependencies:
      '@acme/core': 1.0.0

  '@pulumi/acme@2.4.0(@acme/core@1.0.0)':
    dependencies:
      '@acme/core': 1.0.0

  '@pulumi/direct@file:direct.tgz': {}

  '@pulumiverse/gadget@0.3.0-alpha.17': {}

  acme_kit@3.0.0(@acme/core@1.0.0):
    dependencies:
      version: 5.0.0
      '@pulumi/acme': 1.9.0(@acme/core@1.0.0)
    transitivePeerDependencies:
      - '@acme/core'

  version@5.0.0: {}
