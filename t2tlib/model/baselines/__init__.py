"""The systems that Gong et al. 2019 compare their model with."""
