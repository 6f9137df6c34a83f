# Attaches the archives and the Debian packages to the release of a tag such as v2.0.0.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    # An arm64 build has only ever run under emulation, so it holds nothing up.
    continue-on-error: ${{ endsWith(matrix.machine, '-arm') }}
    strategy:
      fail-fast: false
      matrix:
        machine: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.machine }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      # On the oldest Debian that builds judge, since users' own compilers link its two small libraries.
      - run: docker run --rm -v "$PWD:/source" debian:12 /source/scripts/package
      - name: Check that the tag is the version, and that the archive works
        run: |
          tar -xzf dist/judge-"${GITHUB_REF_NAME#v}"-linux-*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          "$RUNNER_TEMP/bin/judge" run office
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.machine }}", path: dist }
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md says how to upgrade."
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
