"""Interactive views and figures. Installed as `t2tlib.widgets`."""
