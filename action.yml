name: schemadiff
description: Check the API dependencies that a pull request moves, and keep one comment up to date with the verdict.
branding:
  icon: git-pull-request
  color: blue

inputs:
  base:
    description: The revision to compare with. By default the branch that the change will be merged into.
    default: ""
  uses:
    description: Paths of your own code, one on each line. With them the gate fails only on what that code touches.
    default: ""
  uses-exclude:
    description: Globs for the files that are left out of that code, one on each line.
    default: ""
  min-impact:
    description: The least certain impact on your code that can fail the gate, used or maybe. By default what the policy says, or else maybe.
    default: ""
  fail-on:
    description: One of breaking, warning, any, semver and never. By default what the policy says, or else breaking.
    default: ""
  strict:
    description: Whether it is an error that something moved and was not examined. By default what the policy says, or else false.
    default: ""
  render:
    description: Whether helm renders charts with your values, one of auto, always and never. By default what the policy says, or else auto.
    default: ""
  kube-version:
    description: The version of your cluster, for charts.
    default: ""
  config:
    description: The policy file. By default .schemadiff.yaml.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  markdown:
    description: The path of the Markdown report, if there is one.
    value: ${{ steps.gate.outputs.markdown }}
  json:
    description: The path of the JSON report, if there is one.
    value: ${{ steps.gate.outputs.json }}

runs:
  using: composite
  steps:
    - name: Download schemadiff
      id: release
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" download
    - id: cache
      if: steps.release.outputs.cache-key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/schemadiff-bin
        key: ${{ steps.release.outputs.cache-key }}
    - name: Build schemadiff
      id: build
      if: steps.release.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" build
    # Saved here and not at the end of the job, which a failing gate would skip.
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/schemadiff-bin
        key: ${{ steps.release.outputs.cache-key }}
    - name: Check the dependencies
      id: gate
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base || github.event.merge_group.base_sha || format('origin/{0}', github.base_ref || github.event.repository.default_branch) }}
        INPUT_USES: ${{ inputs.uses }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_USES_EXCLUDE: ${{ inputs.uses-exclude }}
        INPUT_MIN_IMPACT: ${{ inputs.min-impact }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_KUBE_VERSION: ${{ inputs.kube-version }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: bash "$GITHUB_ACTION_PATH/action/gate.sh" "$RUNNER_TEMP/schemadiff-bin/schemadiff"
