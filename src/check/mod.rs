//! Playing the games against the reference.
