//! Faults in a listing.
pub(crate) fn lint(listing: &super::listing::Listing) -> Vec<super::finding::Finding> {
    listing.findings.clone()
}
