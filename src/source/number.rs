//! Numbers as people write them in flags, manifests, directives and scripts.

const HEX_PREFIXES: [&str; 5] = ["&", "0x", "0X", "#", "$"];

/// What follows the prefix, if the text has one that stands for hexadecimal.
pub(crate) fn hex_digits(text: &str) -> Option<&str> {
    HEX_PREFIXES.iter().find_map(|it| text.strip_prefix(it))
}

/// `&9000`, `0x9000`, `#9000`, `$9000` or `36864`.
pub(crate) fn parse_address(text: &str) -> Option<u16> {
    match hex_digits(text) {
        Some(digits) => u16::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

#[test]
fn an_address_is_decimal_or_has_any_usual_prefix() {
    for text in ["&9000", "0x9000", "0X9000", "#9000", "$9000", "36864"] {
        assert_eq!(parse_address(text), Some(0x9000), "{text}");
    }
    for text in ["", "&", "&10000", "65536", "-1", "9A00"] {
        assert_eq!(parse_address(text), None, "{text}");
    }
}
