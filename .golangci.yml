version: "2"
run:
  build-tags: [realdata, chartbumps, typecheck]
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, noctx, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling, common-false-positives]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
