"""A ruling on a told hand, in words."""
