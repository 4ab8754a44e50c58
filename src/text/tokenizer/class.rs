//! What each character means to the tokenizer.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// The part that a character plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A letter or a digit.
    Letter,
    /// An accent or a vowel sign, which belongs to the character before it.
    Mark,
    /// A format character, which is read as if it were not there.
    Invisible,
    Space,
    LineBreak,
    Apostrophe,
    Hyphen,
    Underscore,
    /// Punctuation that is part of a word between two letters, as in `R&D`.
    Connector,
    /// A comma, colon or semicolon.
    Pause,
    Period,
    /// Anything but a period that ends a sentence.
    Terminator,
    /// Other punctuation, symbols and control codes.
    Other,
}

static ASCII_CLASSES: [Class; 128] = {
    let mut classes = [Class::Other; 128];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = Class::of_ascii(byte);
        byte += 1;
    }
    classes
};

impl Class {
    #[inline]
    pub(super) fn of(c: char) -> Self {
        if c.is_ascii() {
            ASCII_CLASSES[c as usize]
        } else if is_common_letter(c) || is_common_sign(c) {
            Self::Letter
        } else {
            Self::of_rare(c)
        }
    }

    const fn of_ascii(byte: u8) -> Self {
        match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' => Self::Letter,
            b' ' | b'\t' | b'\x0c' => Self::Space,
            b'\n' | b'\r' | b'\x0b' => Self::LineBreak,
            b'\'' => Self::Apostrophe,
            b'-' => Self::Hyphen,
            b'_' => Self::Underscore,
            b'&' => Self::Connector,
            b',' | b':' | b';' => Self::Pause,
            b'.' => Self::Period,
            b'!' | b'?' => Self::Terminator,
            _ => Self::Other,
        }
    }

    /// Characters that are canonically equivalent, such as U+037E and `;`, share a class.
    fn of_rare(c: char) -> Self {
        match c {
            '’' | '‘' | 'ʼ' | '´' | '\u{1ffd}' | '＇' => Self::Apostrophe,
            '\u{2010}' | '\u{2011}' => Self::Hyphen,
            '\u{b7}' | '\u{387}' | '\u{5f3}' | '\u{5f4}' => Self::Connector,
            '\u{37e}' => Self::Pause,
            '\u{85}' | '\u{2028}' => Self::LineBreak,
            '…' | '‼' | '‽' | '⁇' | '⁈' | '⁉' | '。' | '｡' | '！' | '？' | '．' => {
                Self::Terminator
            }
            // Armenian, Arabic, Urdu, Devanagari, Burmese, Ethiopic and Khmer; a paragraph's end.
            '\u{589}' | '\u{61f}' | '\u{6d4}' | '\u{964}' | '\u{965}' | '\u{104b}' | '\u{1362}'
            | '\u{1367}' | '\u{17d4}' | '\u{2029}' => Self::Terminator,
            // Unicode's Default_Ignorable_Code_Point, less the Hangul fillers, which are letters.
            SOFT_HYPHEN
            | '\u{34f}'
            | '\u{61c}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}' => Self::Invisible,
            // Dashes and quotation marks are frequent, so they skip the look-ups below.
            '«' | '»' | '\u{2012}'..='\u{2027}' => Self::Other,
            _ if c.is_whitespace() => Self::Space,
            _ if is_combining_mark(c) => Self::Mark,
            _ if c.is_alphanumeric() => Self::Letter,
            _ => Self::Other,
        }
    }
}

/// Whether `c` is an ASCII letter or digit, or a usual letter of a widely used alphabet. Any two of
/// these stay in one word, and a string of them is already composed.
#[inline]
pub(super) fn is_common_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '\u{400}'..='\u{481}' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Σ'..='ώ')
        // Hebrew, Arabic, Devanagari and Hangul.
        || matches!(c, '\u{5d0}'..='\u{5ea}' | '\u{620}'..='\u{64a}' | '\u{904}'..='\u{939}' | '가'..='힣')
}

/// Whether `c` is one of the commonest small letters, which normalising leaves as they are.
#[inline]
pub(super) fn is_small_letter(c: char) -> bool {
    matches!(c, 'а'..='џ' | 'a'..='z' | 'à'..='ö')
}

/// Whether `c` is a usual Chinese character or hiragana, each of which is a word by itself.
#[inline]
fn is_common_sign(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}' | 'ぁ'..='ゖ')
}

/// Whether UAX #29 keeps two letters or digits in one word. It parts ideographs, for instance.
#[inline]
pub(super) fn stay_together(left: char, right: char) -> bool {
    (is_common_letter(left) && is_common_letter(right))
        || (!is_common_sign(left) && !is_common_sign(right) && is_one_segment(left, right))
}

fn is_one_segment(left: char, right: char) -> bool {
    let mut bytes = [0; 8];
    let middle = left.encode_utf8(&mut bytes).len();
    let end = middle + right.encode_utf8(&mut bytes[middle..]).len();
    str::from_utf8(&bytes[..end]).is_ok_and(|pair| pair.split_word_bounds().next() == Some(pair))
}

/// The first character at or after `from` that is not invisible, with its offset.
#[inline]
pub(super) fn next_visible(text: &str, from: usize) -> Option<(usize, char)> {
    let mut chars = text[from..].char_indices();
    let (offset, c) = chars.find(|&(_, c)| Class::of(c) != Class::Invisible)?;
    Some((from + offset, c))
}

/// Whether the line break at `at` is the second half of a CRLF.
#[inline]
pub(super) fn ends_crlf(text: &str, at: usize) -> bool {
    text.as_bytes()[..=at].ends_with(b"\r\n")
}

#[cfg(test)]
mod tests {
    use unicode_normalization::{UnicodeNormalization, is_nfc};

    use super::*;

    #[test]
    fn common_letters_are_what_the_unicode_tables_say() {
        for c in ('\0'..=char::MAX).filter(|&c| is_common_letter(c)) {
            assert_eq!(Class::of_rare(c), Class::Letter, "{c}");
            assert!(is_one_segment('a', c) && is_one_segment(c, '1'), "{c}");
            assert!(is_nfc(&alloc::format!("a{c}")), "{c}");
        }
    }

    #[test]
    fn common_signs_are_what_the_unicode_tables_say() {
        for c in ('\0'..=char::MAX).filter(|&c| is_common_sign(c)) {
            assert_eq!(Class::of_rare(c), Class::Letter, "{c}");
            for other in [c, 'a', '1', 'カ'] {
                assert!(
                    !is_one_segment(c, other) && !is_one_segment(other, c),
                    "{c}"
                );
            }
        }
    }

    #[test]
    fn a_character_has_the_class_of_its_decomposition() {
        for c in '\0'..='\u{2ffff}' {
            let base = core::iter::once(c).nfd().next().unwrap();
            assert_eq!(Class::of(c), Class::of(base), "{c:?}");
        }
    }
}
