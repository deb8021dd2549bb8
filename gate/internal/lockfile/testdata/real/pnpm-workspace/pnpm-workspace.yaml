packages: [apps/*, sdks/*]
catalog:
  '@pulumi/acme': ^2.0.0
catalogs:
  legacy:
    '@pulumi/acme': ^1.0.0
