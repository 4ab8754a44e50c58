//! Matching names from a configuration.

/// Whether two names differ only in case, spaces and punctuation.
pub(crate) fn same(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|c| !" -–_.'".contains(*c))
        .flat_map(char::to_lowercase)
}
