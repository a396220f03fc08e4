"""Stand-ins for the world outside: a telephone, a caller and a clock."""
