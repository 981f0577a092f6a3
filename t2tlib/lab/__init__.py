"""Running the notebooks: in batch, in JupyterLab, and as the demo."""
