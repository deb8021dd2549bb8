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
    resolution: {integrity: sha512-YjMzsA5zM0Z7OLTlK515QGTglBfasWTwh6FeXZm1DX8OcEDu6tib1aLFS+Pv330g9IsrB3T9o6sRnJcaO86h+A==}

  '@pulumi/acme@1.9.0':
    resolution: {integrity: sha512-K00fjayv+8DIWg3yutpUKFrZ/St/R0fAfklr5s2ZwJ0vK2Uh+WX6n4iFlNFuIuhNG5pJJwNiX5JCI2gt0Wgi6A==}
    peerDependencies:
      '@acme/core': ^1.0.0

  '@pulumi/acme@2.4.0':
    resolution: {integrity: sha512-njdFAW/XBMWQZ2GObu1D9JX7pAp5c24P/wemqBkZOsvwqPl+eXZPHtMD26AHiv4sg8hA8aX062eWxiySbQ4mFw==}
    peerDependencies:
      '@acme/core': ^1.0.0

  '@pulumi/direct@file:direct.tgz':
    resolution: {integrity: sha512-cKwLw+rYuYWnzKs9LlY4Poz2pw8IIqptKY57hAwMghpZCEkCYkM3dQFsY//bwaK4beHIS/ypMME5VZdFZ/XvjA==, tarball: file:direct.tgz}
    version: 9.0.0

  '@pulumiverse/gadget@0.3.0-alpha.17':
    resolution: {integrity: sha512-62pqwHXQjZGWzAjskWUtQh8gRovv8xLe+LITmubrv5knerYodwZXV8EifV8ItUCHBSCfeubixjoHMzPADWAZ3g==}

  acme_kit@3.0.0:
    resolution: {integrity: sha512-34L6I5rSGbDwhq4J/q1gJQU6186y0tgYNnjorb9oc7BSvQNRsE5ADpKgtDGo+8nOrF9OMCLlqtvGBowL8zJ8gg==}

  version@5.0.0:
    resolution: {integrity: sha512-yIOnY+VEHmYRX8XcQF2O1bT1jhkCT7gIi0swOcj5WKcX+ybFt4WPPIJ23OuZnOmQwkt5fVEYsCLI9UUYGLa/TA==}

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
