# The settings for running startuplint on its own source.
enable: [informersync, pollinhotpath]
exclude:
  # These are wrong on purpose.
  - ../integration/examples/broken
  - ../integration/examples/variants
