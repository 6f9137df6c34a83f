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
      - id: release
        name: Get judge from its release, if it is one
        env: { GH_TOKEN: "${{ github.token }}", SOURCE: "{repository}", REF: "{ref}" }
        run: |
          gh release download "${REF#refs/tags/}" --repo "$SOURCE" --output judge.tar.gz \
            --pattern "judge-*-linux-$(uname -m).tar.gz" || exit 0
          mkdir -p judge/build
          tar -xzf judge.tar.gz -C judge/build --strip-components 1
          echo found=true >>"$GITHUB_OUTPUT"
      # Otherwise build it, or take the build that an earlier run left.
      - id: source
        if: steps.release.outputs.found != 'true'
        uses: actions/checkout@v4
        with: { path: judge, repository: "{repository}", ref: "{ref}", persist-credentials: false }
      - id: cache
        if: steps.release.outputs.found != 'true'
        uses: actions/cache/restore@v4
        with: { path: judge/build, key: "judge-${{ steps.source.outputs.commit }}" }
      - if: steps.release.outputs.found != 'true'
        run: |
          source judge/scripts/setup.sh
          install_for_build
          [[ -x judge/build/bin/judge ]] || judge/scripts/start --version
      # Now, because nothing is saved after a review that fails.
      - if: steps.release.outputs.found != 'true' && steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with: { path: judge/build, key: "${{ steps.cache.outputs.cache-primary-key }}" }
      # HEAD is GitHub's trial merge, and its first parent is the base branch.
      - run: |
          judge/build/bin/judge -C {project} review --base HEAD^ --markdown "$GITHUB_STEP_SUMMARY"
