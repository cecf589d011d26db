repos:
  # The generator of this checkout, not a released one.
  - repo: local
    hooks:
      - id: opgen
        name: opgen generate
        entry: scripts/regen --fail-on-change
        language: script
        pass_filenames: false
        always_run: true
