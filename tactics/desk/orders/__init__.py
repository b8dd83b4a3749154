"""Stephen B. Patrick's operations orders."""
