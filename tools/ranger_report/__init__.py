"""ranger-report: reads the plugin's JSON lines, and says which run-time checks cost most."""
