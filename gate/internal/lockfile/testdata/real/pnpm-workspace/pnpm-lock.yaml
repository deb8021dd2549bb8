lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

catalogs:
  default:
    '@pulumi/acme':
      specifier: ^2.0.0
      version: 2.4.0
  legacy:
    '@pulumi/acme':
      specifier: ^1.0.0
      version: 1.9.0

importers:

  .: {}

  apps/new:
    dependencies:
      '@acme/core':
        specifier: 1.0.0
        version: 1.0.0
      '@pulumi/acme':
        specifier: 'catalog:'
        version: 2.4.0(@acme/core@1.0.0)
      '@pulumi/kept':
        specifier: workspace:*
        version: link:../../sdks/kept

  apps/old:
    dependencies:
      '@acme/core':
        specifier: 1.0.0
        version: 1.0.0
      '@pulumi/acme':
        specifier: catalog:legacy
        version: 1.9.0(@acme/core@1.0.0)

  sdks/kept: {}

packages:

  '@acme/core@1.0.0':
    resolution: {integrity: sha512-ZjOwEykBaOojAh2eZOrO558ibDtfzmPyxqTHEPC8LpPMOmG8XapddPK4YEqQf7vqXzO9bRDtblUhkfdYz/kVaw==}

  '@pulumi/acme@1.9.0':
    resolution: {integrity: sha512-WRWZ4y53m1DGk32jKgzJvJg4mX6Xm/AhQ3nwrEe2WGQCFolMOFC8uNVKPgrJGNoa1KrL4RYMiMDxBjAXt/j+CQ==}
    peerDependencies:
      '@acme/core': ^1.0.0

  '@pulumi/acme@2.4.0':
    resolution: {integrity: sha512-ijpR4xboZBYFk5kmTG8wUH1Ly7qf/ZGWHURoskFpSSOOcMOZLOgKLAjxZG3FB6AbU4/T2M9j6PQArtkt837vEg==}
    peerDependencies:
      '@acme/core': ^1.0.0

snapshots:

  '@acme/core@1.0.0': {}

  '@pulumi/acme@1.9.0(@acme/core@1.0.0)':
    dependencies:
      '@acme/core': 1.0.0

  '@pulumi/acme@2.4.0(@acme/core@1.0.0)':
    dependencies:
      '@acme/core': 1.0.0
