"""Speed, measured side by side with rivals (docs/speed.md)."""
