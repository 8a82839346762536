version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    forbidigo:
      forbid:
        - pattern: ^any$
          msg: use a real type
    gocognit:
      min-complexity: 30
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
