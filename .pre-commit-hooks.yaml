- id: startuplint
  name: startuplint
  description: Find Go code that uses something before it is ready, or waits for it in the wrong place.
  entry: startuplint -all-modules
  language: golang
  types: [go]
  # A change in one package can cause a finding in another.
  pass_filenames: false
