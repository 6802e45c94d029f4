# Every text file is passed, since headers such as Eigen/Core have no ending to choose them by.
- id: cushift
  name: cushift
  description: Makes the safe fixes without compiling. Fails when it changed or found something.
  entry: scripts/hooks/run apply --no-verify --force-exclude --exit-non-zero-on-fix
  language: script
  types: [text]
  require_serial: true

- id: cushift-check
  name: cushift check
  description: Lists the findings, and changes nothing.
  entry: scripts/hooks/run check --force-exclude
  language: script
  types: [text]
  require_serial: true

- id: cushift-verify
  name: cushift verify
  description: Makes the safe fixes that nvcc accepts. Fails when it changed or found something.
  entry: scripts/hooks/run apply --verify --force-exclude --exit-non-zero-on-fix
  language: script
  types: [text]
  require_serial: true
