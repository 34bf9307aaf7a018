"""From scored episodes to means, slices and comparisons."""
