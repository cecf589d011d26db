"""What ops do, in ODS: interfaces, effects and branches."""
