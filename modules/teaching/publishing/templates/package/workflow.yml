# Feedback on each push. Marks come from the instructor's own run.
name: Lockstep
on: push
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      # The cached Kokkos is used on other machines than the one that built it.
      LOCKSTEP_CPU_ARCH: x86-64-v3
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        id: kokkos
        with:
          path: ~/.cache/lockstep
          key: kokkos-${{ hashFiles('cmake/kokkos-sources.txt', 'cmake/patches/*', 'scripts/get-kokkos') }}
      - name: Build the grader
        run: |
          sudo scripts/install-packages student class
          scripts/build tools autograde
      - name: Build Kokkos
        id: built
        run: for preset in @PRESETS@; do scripts/build "$preset" --configure; done
      - name: Check the labs that you have started
        run: build/tools/bin/autograde actions .github/lockstep.toml . build/report
      # It is saved even when an answer is wrong, so that the next push does not build it again.
      - uses: actions/cache/save@v4
        if: always() && steps.built.outcome == 'success' && steps.kokkos.outputs.cache-hit != 'true'
        with:
          path: ~/.cache/lockstep
          key: ${{ steps.kokkos.outputs.cache-primary-key }}
      - name: Show the report
        if: always()
        run: cat build/report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: build/report
