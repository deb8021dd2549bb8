#!/usr/bin/env bash
# The step of action.yml that runs the gate and keeps the pull request's comment up to date. Its one argument is the
# schemadiff binary, and its exit code is the gate's: trouble with the comment is only a warning.
set -euo pipefail

schemadiff=$1
marker='<!-- schemadiff -->'
page_size=100
work=$(mktemp -d "$RUNNER_TEMP/schemadiff.XXXXXX")
# The gate and the package managers that it starts have no use for the token.
token=$INPUT_TOKEN
unset INPUT_TOKEN

run_gate() {
  local path args=(bump "--base=$INPUT_BASE" --format=github --max-bytes=65000)
  args+=("--report=markdown=$work/report.md" "--report=json=$work/report.json")
  [[ -z $INPUT_FAIL_ON ]] || args+=("--fail-on=$INPUT_FAIL_ON")
  [[ -z ${INPUT_MIN_IMPACT:-} ]] || args+=("--min-impact=$INPUT_MIN_IMPACT")
  [[ -z ${INPUT_STRICT:-} ]] || args+=("--strict=$INPUT_STRICT")
  [[ -z ${INPUT_RENDER:-} ]] || args+=("--render=$INPUT_RENDER")
  [[ -z ${INPUT_KUBE_VERSION:-} ]] || args+=("--kube-version=$INPUT_KUBE_VERSION")
  [[ -z $INPUT_CONFIG ]] || args+=("--config=$INPUT_CONFIG")
  while read -r path; do
    [[ -z $path ]] || args+=("--uses=$path")
  done <<<"$INPUT_USES"
  while read -r path; do
    [[ -z $path ]] || args+=("--uses-exclude=$path")
  done <<<"${INPUT_USES_EXCLUDE:-}"
  "$schemadiff" "${args[@]}"
}

# api PATH [CURL OPTION...]. The token goes through standard input, where no other process sees it.
api() {
  printf 'Authorization: Bearer %s\n' "$token" |
    curl --silent --show-error --fail --max-time 60 --header @- --header 'Accept: application/vnd.github+json' \
      "${@:2}" "$GITHUB_API_URL/$1"
}

# Prints the ID of our comment, if there is one. Anyone can write the marker, so the author must be ours too: the
# token's user, or a bot if the token has none.
find_comment() {
  local login comments id page=1
  login=$(api user 2>/dev/null | jq -r .login) || login=
  while true; do
    comments=$(api "repos/$GITHUB_REPOSITORY/issues/$PULL_REQUEST/comments?per_page=$page_size&page=$page") || return
    id=$(jq -r --arg marker "$marker" --arg login "$login" '
      map(select((.body // "" | startswith($marker))
        and (if $login == "" then .user.type == "Bot" else .user.login == $login end)))
      | .[0].id // empty' <<<"$comments") || return
    if [[ -n $id || $(jq length <<<"$comments") -lt $page_size ]]; then
      echo "$id"
      return
    fi
    page=$((page + 1))
  done
}

# A pull request that moves no API needs no comment, unless it already has one that would be out of date.
has_news() {
  [[ $status -ne 0 ]] || jq -e '.comparisons + .bump.unexamined | length > 0' "$work/report.json" >/dev/null
}

update_comment() {
  local id method=POST path="issues/$PULL_REQUEST/comments"
  id=$(find_comment) || return
  if [[ -n $id ]]; then
    method=PATCH path="issues/comments/$id"
  elif ! has_news; then
    return 0
  fi
  {
    echo "$marker"
    cat "$work/report.md" 2>/dev/null ||
      echo "schemadiff could not run. [The job's log]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID) says why."
  } | jq --raw-input --slurp '{body: .}' >"$work/comment.json" || return
  api "repos/$GITHUB_REPOSITORY/$path" --request "$method" --header 'Content-Type: application/json' \
    --data-binary "@$work/comment.json" >/dev/null
}

status=0
run_gate || status=$?
if [[ -f $work/report.json ]]; then
  printf 'markdown=%s\njson=%s\n' "$work/report.md" "$work/report.json" >>"$GITHUB_OUTPUT"
fi
if [[ $INPUT_COMMENT == true && -n $PULL_REQUEST ]]; then
  update_comment ||
    echo "::warning title=schemadiff::The comment was not written. The job needs 'pull-requests: write', which a pull request from a fork does not get."
fi
exit "$status"
