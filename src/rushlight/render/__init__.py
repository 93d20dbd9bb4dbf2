"""Reports for people: tables, charts, maps and pages."""
