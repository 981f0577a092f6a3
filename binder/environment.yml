# Binder builds this, then runs postBuild. conda-forge's torch for the CPU keeps the image small.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytorch-cpu>=2.11
  - pip
