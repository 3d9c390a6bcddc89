"""Making an investigator (H22 to H25), and improving one (H26)."""
