"""The model of Gong et al. 2019, one module per box of its Figure 2. `network.py` joins them."""
