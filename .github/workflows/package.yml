name: Package

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build
        run: |
          python -m pip install --requirement requirements-package.txt
          python -m PyInstaller --noconfirm scripts/turnwright.spec
      - name: Play, back up and restore with it
        env:
          TURNWRIGHT_PACKAGE: dist/turnwright
        run: |
          python -m pip install --requirement requirements-dev.txt
          python -m pytest tests/hosting/test_double_click.py
      # An artifact loses its files' modes and links, so the folder goes into an archive that keeps them.
      - name: Archive
        env:
          FORMAT: ${{ runner.os == 'Windows' && 'zip' || 'gztar' }}
        run: python -c "import shutil; shutil.make_archive('archive/turnwright', '$FORMAT', 'dist', 'turnwright')"
      - uses: actions/upload-artifact@v4
        with:
          name: turnwright-${{ runner.os }}-${{ runner.arch }}
          path: archive/
