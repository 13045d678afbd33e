"""Trees of groups and every kind of member, played on the library and on a model of their own."""
