"""Checks of gavial and its games that `cargo test` does not make."""
