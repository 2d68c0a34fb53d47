//! Listings and files, to a disc or a tape.
