"""Words to values and back: dates, times, names, digits, yes and no, intent."""
