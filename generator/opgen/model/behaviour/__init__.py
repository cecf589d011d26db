"""What ops do and what is done to them: interfaces, formulas, conversions and passes."""
