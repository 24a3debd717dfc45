packages:
  - packages/*
  - bench
allowBuilds:
  esbuild: false
