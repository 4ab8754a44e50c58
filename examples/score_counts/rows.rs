//! Finding the pairs and their counts in a table.

use anyhow::{Result, bail, ensure};
use collocate::Margins;
use unicode_normalization::UnicodeNormalization;

use crate::common::table::Table;

const CONTEXT: [&str; 4] = ["first_total", "second_total", "total", "family"];
/// Words that tell the two columns of a pair apart, as digits do in `word1` and `word2`.
const SIDES: [[&str; 2]; 5] = [
    ["first", "second"],
    ["left", "right"],
    ["node", "collocate"],
    ["source", "target"],
    ["head", "dependent"],
];

#[derive(Debug, PartialEq)]
pub struct Row {
    pub first: String,
    pub second: String,
    pub count: u64,
    /// The margins and the family's size, if the row has them.
    pub context: Option<(Margins, u128)>,
}

/// The rows of `text`, and the titles above them.
pub fn parse(text: &str) -> Result<(Vec<Row>, Vec<String>)> {
    let table = Table::parse(text)?;
    let columns = if table.rows.is_empty() {
        Vec::new()
    } else {
        columns(&table)?
    };
    let read = |row| {
        let count = |place: usize| table.count(row, columns[place]);
        let context = if columns.len() > 3 {
            let margins = Margins {
                row: count(3)?,
                col: count(4)?,
                total: count(5)?,
            };
            Some((margins, table.count(row, columns[6])?))
        } else {
            None
        };
        Ok(Row {
            first: spelling(table.word(row, columns[0])?),
            second: spelling(table.word(row, columns[1])?),
            count: count(2)?,
            context,
        })
    };
    Ok((
        table.rows.iter().map(read).collect::<Result<_>>()?,
        table.titles,
    ))
}

/// The word as it is, but for how its accents are encoded and how wide its letters are drawn.
fn spelling(word: &str) -> String {
    let is_wide = |c: char| matches!(c, 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '０'..='９');
    let narrow = |c: char| c.nfkc().next().filter(|_| is_wide(c)).unwrap_or(c);
    word.chars().map(narrow).nfc().collect()
}

/// The columns of the two words and the count, then those of [`CONTEXT`] if the table has them.
fn columns(table: &Table) -> Result<Vec<usize>> {
    let ((numbers, mut words), names) = (table.columns(), &table.names);
    let Some(count) = table.count_column() else {
        let mut filled = [numbers, words].concat();
        filled.sort();
        ensure!(
            matches!(filled.len(), 3 | 7),
            "the rows have {} fields; give 3 or 7, or a header with first, second and count",
            filled.len()
        );
        return Ok(filled);
    };
    if names.len() == 3 {
        words = (0..3).filter(|&column| column != count).collect();
    }
    let pair = match (table.named("first"), table.named("second"), &words[..]) {
        (Some(first), Some(second), _) if table.named("third").is_none() => [first, second],
        (_, _, &[one, other]) if is_pair(&names[one], &names[other]) => [one, other],
        (_, _, &[one, other]) if is_pair(&names[other], &names[one]) => [other, one],
        _ => bail!(
            "the columns {} do not show which two words form the pair; name those `first` and `second`",
            names.join(", ")
        ),
    };
    let context: Vec<_> = CONTEXT
        .iter()
        .filter_map(|name| table.named(name))
        .collect();
    ensure!(
        matches!(context.len(), 0 | 4),
        "give all of {} or none",
        CONTEXT.join(", ")
    );
    Ok([&pair[..], &[count], &context].concat())
}

/// Whether two columns' names differ only as a first and a second word's do.
fn is_pair(first: &str, second: &str) -> bool {
    let endings = [["1", "2"], ["0", "1"], ["a", "b"], ["x", "y"]];
    let turns = |[one, other]: &[&str; 2]| {
        first
            .match_indices(one)
            .any(|(at, _)| second == [&first[..at], other, &first[at + one.len()..]].concat())
    };
    SIDES.iter().chain(&endings).any(turns)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Result<String> {
        let rows = parse(text)?
            .0
            .into_iter()
            .map(|row| format!("{} {} {}", row.first, row.second, row.count));
        Ok(rows.collect::<Vec<_>>().join(" | "))
    }

    #[test]
    fn files_as_tools_save_them_give_the_same_rows() {
        for text in [
            "new,york,1250\nold,car,1",
            "\u{feff}First,Second,Count\r\nnew,york,\"1,250\"\r\n,,\r\n\r\nold,car,1\r\n",
            "sep=;\nPairs, by count, in full;;\nw1;w2;freq\nnew;york;1.250\nold;car;1,00\n",
            "count\tsecond\tnote\tfirst\n1250\tyork\t\tnew\n1\tcar\tx\told\n",
            "\"\",\"word1\",\"word2\",\"n\"\n\"1\",\"new\",\"york\",1.25e+03\n\"2\",\"old\",\"car\",1\n",
            "word1,word2,pmi,count\nnew,york,8.1,1250\nold,car,-2,1\n",
            "w2,w1,n\nyork,new,1250\nw2,w1,n\ncar,old,1\n",
            "ｎｅｗ,york,1250\nold,car,1",
            "0,1,2\nnew, york, 1250\nold, car, 1\n",
            "|new|york|1250|\n|old|car|1|\n",
        ] {
            assert_eq!(shown(text).unwrap(), "new york 1250 | old car 1", "{text}");
        }
    }

    #[test]
    fn a_quote_or_a_column_name_can_be_a_word() {
        for text in [
            "\"\tthe\t50\nsaid\t\"\t30\n",
            "\"\"\"\",the,50\nsaid,\"\"\"\",30\n",
            "\"\\\"\",the,50\nsaid,\"\\\"\",30\n",
        ] {
            assert_eq!(shown(text).unwrap(), "\" the 50 | said \" 30", "{text}");
        }
        assert_eq!(
            shown("\"\t\"\t3\nword\tcount\t2").unwrap(),
            "\" \" 3 | word count 2"
        );
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, cause) in [
            (",bigram,count\n0,new york,5\n", "bigram, count"),
            ("bigram,count,docs\nnew york,1250,40\n", "bigram, count"),
            ("word1,word2,pmi\nnew,york,8\n", ") has no count"),
            ("new,york,NA\nold,car,1\n", ") has no count"),
            ("old,car,1\nnew,york\n", "line 2 (new york) has nothing"),
            (
                "first,second,count\nnew,york,1,250\n",
                "line 2 (new york 1 250) has more",
            ),
            (
                "old,car,1\nnew,york,1,250\n",
                "line 2 (new york 1 250) has more",
            ),
            ("rank,bigram,freq\n1,new york,5\n", "rank, bigram, freq"),
            ("w1,w2,w3,count\nnew,york,city,5\n", "w1, w2, w3"),
            ("word,pos,count\nnew,JJ,5\n", "word, pos"),
            ("first,second,n,total\nnew,york,5,9\n", "give all of"),
            ("new,york,\nold,car,1\n", "line 1 (new york) has no count"),
            ("a,b,1,2\n", "4 fields"),
            ("Some prose.\n", "no line has"),
        ] {
            let message = format!("{:#}", shown(text).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
