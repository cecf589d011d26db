"""What specs declare: checked, frozen, and free of any target language."""
