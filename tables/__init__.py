"""All content and every house-rule number, as TOML."""
