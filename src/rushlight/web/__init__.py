"""The table in a browser. Routes parse a form, call one action, and show the result."""
