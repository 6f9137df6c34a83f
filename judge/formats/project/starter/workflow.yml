# Written by `judge init --workflow`. GitHub runs a pull request's own copy of this file, so do not
# trust the check on a request that changes .github/.
name: Review
on: pull_request
permissions:
  contents: read
jobs:
  review:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with: { path: project, fetch-depth: 2, persist-credentials: false }
      - uses: actions/checkout@v4
        with: { path: judge, repository: "{repository}", ref: "{ref}", persist-credentials: false }
      - run: judge/scripts/start --version
      # HEAD is GitHub's trial merge, and its first parent is the base branch.
      - run: |
          judge/build/bin/judge -C {project} review --base HEAD^ --markdown "$GITHUB_STEP_SUMMARY"
