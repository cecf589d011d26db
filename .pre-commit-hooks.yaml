- id: opgen
  name: opgen generate
  description: Regenerate the dialects of [tool.opgen], and fail if any file changed.
  entry: opgen generate --fail-on-change
  language: python
  pass_filenames: false
  # A filter on file names would miss a deleted spec, and an idle run is short.
  always_run: true
