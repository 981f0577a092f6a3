"""Tables other than box scores: a schema file describes them, spreadsheets hold them (docs/domains.md)."""
