//! Reading a count as spreadsheets and engines write it.

use anyhow::{Context, Result, bail};

/// A whole number, which may have its thousands grouped, zeros after a decimal mark, or an exponent.
/// The file's `delimiter` tells which of `.` and `,` is sure not to be its decimal mark.
pub fn parse(field: &str, delimiter: u8) -> Result<u128> {
    if let Ok(count) = field.parse() {
        return Ok(count);
    }
    let count = match field.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => scientific(field, mantissa, exponent)?,
        None => grouped(field, delimiter)?,
    };
    count.with_context(|| format!("{field:?} is not a whole number of 0 or more"))
}

fn scientific(field: &str, mantissa: &str, exponent: &str) -> Result<Option<u128>> {
    let (whole, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (Ok(digits), Ok(exponent)) = (
        [whole, decimals].concat().parse::<u128>(),
        exponent.parse::<u32>(),
    ) else {
        return Ok(None);
    };
    let ten_to = |power| 10u128.checked_pow(power);
    Ok(match exponent.checked_sub(decimals.len() as u32) {
        // R writes 1e+05 only where that is exact; a spreadsheet's 1.23E+11 has been rounded.
        Some(1..) if field.contains('E') => {
            bail!("{field:?} may have lost digits; save the counts as plain digits")
        }
        Some(zeros) => ten_to(zeros).and_then(|scale| digits.checked_mul(scale)),
        None => ten_to(decimals.len() as u32 - exponent)
            .filter(|scale| digits % scale == 0)
            .map(|scale| digits / scale),
    })
}

fn grouped(field: &str, delimiter: u8) -> Result<Option<u128>> {
    let whole = match field.rsplit_once(['.', ',']) {
        Some((before, after)) if after.len() == 3 && before.len() <= 3 => {
            let is_thousands = if field.contains(',') {
                delimiter == b',' || (delimiter != b';' && after != "000")
            } else {
                delimiter == b';' && after != "000"
            };
            if !is_thousands {
                bail!(
                    "{field:?} could have decimals or be {before}{after}; save the counts as plain digits"
                );
            }
            field
        }
        Some((before, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => {
            before
        }
        _ => field,
    };
    let groups: Vec<&str> = whole
        .split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'])
        .collect();
    let is_sound = groups.len() == 1
        || (matches!(groups[0].len(), 1..=3)
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3));
    Ok(groups.concat().parse().ok().filter(|_| is_sound))
}

/// Whether a field looks like a number, whole or not.
pub fn is_number(field: &str) -> bool {
    let digits = field.trim_matches([' ', '"']).trim_start_matches('-');
    digits.starts_with(|c: char| c.is_ascii_digit())
        && !digits.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
}
