#!/usr/bin/env bash
# The steps of action.yml that put schemadiff in $RUNNER_TEMP/schemadiff-bin. Nothing here changes the job's PATH, its
# variables or its Go caches.
#
#   install.sh download  gets the release that the action is pinned to. If there is none, it writes the output cache-key.
#   install.sh build     builds the action's own source.
set -euo pipefail

bin=$RUNNER_TEMP/schemadiff-bin
work=$(mktemp -d "$RUNNER_TEMP/schemadiff-install.XXXXXX")
trap 'rm -rf "$work"' EXIT

case $RUNNER_OS in
  Windows) os=windows archive_type=zip exe=.exe ;;
  macOS) os=darwin archive_type=tar.gz exe= ;;
  *) os=linux archive_type=tar.gz exe= ;;
esac
case $RUNNER_ARCH in
  X64) arch=amd64 ;;
  ARM64) arch=arm64 ;;
  X86) arch=386 ;;
  *) arch=armv6l ;;
esac

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}

fetch() {
  curl --silent --show-error --fail --location --retry 3 --max-time 600 "$@"
}

# unpack FILE SUM unpacks an archive in the work folder, and ends the step if its checksum is another.
unpack() {
  local found
  found=$(sha256 <"$work/$1")
  if [[ ${found%% *} != "$2" ]]; then
    echo "::error title=schemadiff::$1 does not have the checksum that was published with it."
    exit 2
  fi
  if [[ $archive_type == zip ]]; then unzip -q "$work/$1" -d "$work"; else tar -xzf "$work/$1" -C "$work"; fi
}

download() {
  local base=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
  local archive=schemadiff_${ACTION_REF#v}_${os}_$arch.$archive_type
  if [[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]; then
    if fetch --output "$work/$archive" "$base/$archive" && fetch --output "$work/checksums.txt" "$base/checksums.txt"; then
      unpack "$archive" "$(awk -v name="$archive" '$2 == name { print $1 }' "$work/checksums.txt")"
      mkdir -p "$bin"
      mv "$work/schemadiff$exe" "$bin/"
      return
    fi
    echo "::notice title=schemadiff::$archive could not be downloaded, so schemadiff is built from its source."
  fi
  # A branch moves, so the key comes from the source itself.
  local source
  source=$(cd "$GITHUB_ACTION_PATH" && find . -name .git -prune -o -type f -print | LC_ALL=C sort | tr '\n' '\0' | xargs -0 cksum | sha256)
  echo "cache-key=schemadiff-$os-$arch-${source%% *}" >>"$GITHUB_OUTPUT"
}

build() {
  local go=go version archive
  version=$(awk '$1 == "go" { print $2 }' "$GITHUB_ACTION_PATH/go.mod")
  # From 1.21, any Go can fetch the one that go.mod asks for.
  if [[ ! $(GOTOOLCHAIN=local go -C "$work" env GOVERSION 2>/dev/null) =~ ^go1\.(2[1-9]|[3-9][0-9]) ]]; then
    archive=go$version.$os-$arch.$archive_type
    fetch --output "$work/$archive" "${GO_DOWNLOADS:=https://dl.google.com/go}/$archive"
    unpack "$archive" "$(fetch "$GO_DOWNLOADS/$archive.sha256")"
    go=$work/go/bin/go
  fi
  env -u GOROOT GOOS= GOARCH= CGO_ENABLED=0 GOWORK=off GOTOOLCHAIN=auto GOFLAGS=-modcacherw GOCACHE="$work/cache" GOMODCACHE="$work/modules" \
    "$go" -C "$GITHUB_ACTION_PATH" build -trimpath -buildvcs=false -o "$bin/" ./cmd/schemadiff
}

case $1 in
  download) download ;;
  build) build ;;
esac
