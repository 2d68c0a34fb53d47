//! Testing BASIC programs.
