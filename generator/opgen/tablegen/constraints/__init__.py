"""What ODS's constraints and traits mean, in a spec's terms."""
