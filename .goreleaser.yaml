# Every timestamp is the commit's, so that one commit always gives the same bytes.
version: 2
project_name: schemadiff

before:
  hooks:
    - env SOURCE_DATE_EPOCH={{ .CommitTimestamp }} go run ./cmd/schemadiff/internal/cli/gendoc build

builds:
  - main: ./cmd/schemadiff
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    builds_info: &stamp {owner: root, group: root, mtime: "{{ .CommitDate }}"}
    files:
      - {src: LICENSE, info: *stamp}
      - {src: README.md, info: *stamp}
      - {src: docs/*.md, info: *stamp}
      - {src: schemas/*.json, info: *stamp}
      - {src: build/man/*, dst: man, strip_parent: true, info: *stamp}
      - {src: build/completions/*, dst: completions, strip_parent: true, info: *stamp}

nfpms:
  - formats: [deb, rpm]
    description: Changelogs and upgrade gates for Pulumi SDKs, Kubernetes, CRDs and OpenAPI
    maintainer: The schemadiff maintainers
    homepage: https://github.com/schemadiff/schemadiff
    license: Apache-2.0
    section: devel
    mtime: "{{ .CommitDate }}"
    rpm:
      buildhost: schemadiff
    contents:
      - {src: LICENSE, dst: /usr/share/doc/schemadiff/copyright}
      - {src: build/man/*, dst: /usr/share/man/man1/}
      - {src: build/completions/schemadiff.bash, dst: /usr/share/bash-completion/completions/schemadiff}
      - {src: build/completions/schemadiff.fish, dst: /usr/share/fish/vendor_completions.d/schemadiff.fish}
      - {src: build/completions/_schemadiff, dst: /usr/share/zsh/vendor-completions/_schemadiff, packager: deb}
      - {src: build/completions/_schemadiff, dst: /usr/share/zsh/site-functions/_schemadiff, packager: rpm}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot.{{ .ShortCommit }}"

release:
  github: {owner: schemadiff, name: schemadiff}
