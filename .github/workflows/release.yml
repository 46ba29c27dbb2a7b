name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    container:
      image: debian:12
      # The tests stop services that have left their parent, and something must reap them.
      options: --init
    steps:
      - name: Install what checkout needs
        run: |
          apt-get update -q
          apt-get install -q -y --no-install-recommends ca-certificates git

      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # The tests' dev servers need a later Node.js than Debian's.
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Let git clone a checkout that belongs to the runner's user
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          git config --global --add safe.directory "$GITHUB_WORKSPACE/.git"

      - name: Build the package, if the tag is the version
        run: scripts/package --tag "$GITHUB_REF_NAME"

      - run: scripts/test

      - run: scripts/test-install build/package/*.deb

      - run: scripts/test-archive

      - name: Write the source archive and its Homebrew formula
        run: |
          source="visual-intent-${GITHUB_REF_NAME#v}-source.tar.gz"
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          git archive --prefix=visual-intent/ --output "build/package/$source" HEAD
          cd build/package
          sed -e "s|@HOMEPAGE@|$home|" -e "s|@URL@|$home/releases/download/$GITHUB_REF_NAME/$source|" \
            -e "s|@SHA256@|$(sha256sum "$source" | cut -d' ' -f1)|" ../../packaging/visual-intent.rb >visual-intent.rb
          sha256sum "$source" visual-intent.rb >>SHA256SUMS

      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/package/
          if-no-files-found: error

  # Only this job may write, and it runs none of the project's code.
  publish:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package

      - name: Publish a pre-release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* \
            --verify-tag --prerelease --generate-notes --title "visual-intent ${GITHUB_REF_NAME#v}"
