"""A fresh, closed place for an outside program, and the relay that is its only way out."""
