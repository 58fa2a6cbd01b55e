# The settings for running startuplint on its own source.
enable: [cache-lag, poll-in-reconcile]
exclude:
  # These are wrong on purpose.
  - ../integration/examples/broken
  - ../integration/examples/variants
