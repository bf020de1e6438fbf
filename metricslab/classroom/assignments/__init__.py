"""The assignments that ship: a TOML file each, and a module of questions for each lesson."""
