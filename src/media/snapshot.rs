//! The `.sna` snapshot format.
