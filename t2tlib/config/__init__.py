"""The settings of a run, the presets, and the registry of systems and other parts."""

from t2tlib.config.settings import Config, make_config, parse_settings

__all__ = ["Config", "make_config", "parse_settings"]
