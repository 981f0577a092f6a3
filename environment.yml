# From the checkout: conda env create -f environment.yml && conda activate t2tlib && t2t demo
# For CUDA, write pytorch-gpu in place of pytorch-cpu.
name: t2tlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytorch-cpu>=2.11
  - jupyterlab
  - jupyter_client>=8.0.3
  - ipywidgets
  - matplotlib-base
  - seaborn
  - pandas
  - papermill
  - nbconvert-core>=7.16.5
  - pip
  - pip:
      - --editable .
