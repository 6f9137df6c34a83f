# Copy to .github/workflows/. Scores the files that a pull request adds or changes in solutions/<id>/.
name: Score solutions
on:
  pull_request:
    paths: ["solutions/*/**"]
permissions:
  contents: read
jobs:
  score:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: proposed
          fetch-depth: 2
          persist-credentials: false
      - name: Build judge
        run: base/scripts/start --version
      - name: Score
        run: |
          status=0
          for folder in base/solutions/*/; do
            id=$(basename "$folder")
            mapfile -d '' files < <(git -C proposed diff -z --name-only --diff-filter=d HEAD^ HEAD -- "solutions/$id/")
            ((${#files[@]})) || continue
            base/build/bin/judge -C base score "$id" "${files[@]/#/../proposed/}" \
              --hide-tests --markdown "$RUNNER_TEMP/$id.md" || status=$?
            cat "$RUNNER_TEMP/$id.md" >> "$GITHUB_STEP_SUMMARY" || true
          done
          exit "$status"
