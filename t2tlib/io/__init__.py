"""Files, sheets, workbooks and dates as people save them, and the limits on all that is read."""
