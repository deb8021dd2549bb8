- id: schemadiff-bump
  name: schemadiff bump
  description: Check the API dependencies that this commit moves.
  language: golang
  entry: schemadiff bump --base HEAD
  pass_filenames: false
  always_run: true

- id: schemadiff-check
  name: schemadiff check
  description: Check an API that this repository publishes. Give its old and new release as args.
  language: golang
  entry: schemadiff check
  pass_filenames: false
