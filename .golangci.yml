version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, modernize, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    revive:
      enable-default-rules: true
      rules:
        - name: redefines-builtin-id
          disabled: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
