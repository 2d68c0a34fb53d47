//! Reading listings and programs from host files.
