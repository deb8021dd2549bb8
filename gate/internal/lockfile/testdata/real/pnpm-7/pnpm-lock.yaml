lockfileVersion: 5.4

specifiers:
  '@acme/core': ^1.0.0
  '@pulumi/acme': ^2.0.0
  '@pulumi/direct': file:direct.tgz
  acme_kit: ^3.0.0
  gadget: npm:@pulumiverse/gadget@0.3.0-alpha.17

dependencies:
  '@acme/core': 1.0.0
  '@pulumi/acme': 2.4.0_@acme+core@1.0.0
  '@pulumi/direct': file:direct.tgz
  acme_kit: 3.0.0_@acme+core@1.0.0
  gadget: /@pulumiverse/gadget/0.3.0-alpha.17

packages:

  /@acme/core/1.0.0:
    resolution: {integrity: sha512-oG+mUpY2ITensgRLKsrCjT6eJ5hP3b/N3mKPA2kx3lCyCz0ctKkStU2AT/GoaeYlgjKHZAm0wR5f3qXMXwolUw==}
    dev: false

  /@pulumi/acme/1.9.0_@acme+core@1.0.0:
    resolution: {integrity: sha512-t0VNuO8mcZR0k1ufZhjbZae1lN7uKLKEwgTtAkA32j+rm6Gk6J2GSNNrVg0oQPe0FnB033qjutLqfFn6WhqXcw==}
    peerDependencies:
      '@acme/core': ^1.0.0
    dependencies:
      '@acme/core': 1.0.0
    dev: false

  /@pulumi/acme/2.4.0_@acme+core@1.0.0:
    resolution: {integrity: sha512-n5DiwN9Rbzl+qS1UtaGckxn6sAGy6AsU+EkHDqVRMFoopHt0tiM73arOLXpXBi5Pmk31oh5rvCiDKuCnKQSx+Q==}
    peerDependencies:
      '@acme/core': ^1.0.0
    dependencies:
      '@acme/core': 1.0.0
    dev: false

  /@pulumiverse/gadget/0.3.0-alpha.17:
    resolution: {integrity: sha512-ba2sgfpCLOqJt+lfUvIsDBMC9d4am6pi3e/6sOT8iLZErACJ4sZGprblmThYxkr+kLWpBTsnomDo09IxXEjPxQ==}
    dev: false

  /acme_kit/3.0.0_@acme+core@1.0.0:
    resolution: {integrity: sha512-DAawRj++5tx5o4wde0oaaV6cjDBtCSPUnsg7bUaERSotRDbxUGPLQ7cH2N9FvXruE2fhAma/laqtJ/zJYAg7gA==}
    dependencies:
      version: 5.0.0
      '@pulumi/acme': 1.9.0_@acme+core@1.0.0
    transitivePeerDependencies:
      - '@acme/core'
    dev: false

  /version/5.0.0:
    resolution: {integrity: sha512-GPRseFezKpDbJUBVg4AsTigj7AHAozEvN9x7alHEkUC7tfAcevFX+mKYNZNZEsDF2PPxBwvSIlmU4esbFXuSSg==}
    dev: false

  file:direct.tgz:
    resolution: {integrity: sha512-34BsRov4KvQNf6VGMLZrW0yB8JOCs0oO2RlT5lYPIdnQC/oaS3g3e+8KBerZ0QUEUdsRmEFz2PTX2STgVBUXeA==, tarball: file:direct.tgz}
    name: '@pulumi/direct'
    version: 9.0.0
    dev: false
