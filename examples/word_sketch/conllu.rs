//! Reading the dependencies of a treebank in CoNLL-U: <https://universaldependencies.org/format.html>.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

/// A lemma and its universal part of speech.
pub type Lemma<'t> = (&'t str, &'t str);

#[derive(Default)]
pub struct Treebank<'t> {
    pub counts: BTreeMap<Lemma<'t>, u64>,
    /// Each head and dependent, by the name of their relation.
    pub relations: BTreeMap<&'t str, Vec<[Lemma<'t>; 2]>>,
}

struct Row<'t> {
    line: usize,
    lemma: Lemma<'t>,
    /// The ID of the head, or 0 for the root.
    head: usize,
    relation: &'t str,
}

impl<'t> Treebank<'t> {
    /// Adds the sentences of one file.
    pub fn read(&mut self, text: &'t str) -> Result<()> {
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut sentence = Vec::new();
        for (text, line) in text.split(line_end).chain([""]).zip(1..) {
            let text = text.trim_start_matches('\u{feff}').trim();
            if text.is_empty() {
                self.add(&std::mem::take(&mut sentence))?;
            } else if !text.starts_with('#') {
                let row = parse(text, line, sentence.len() + 1);
                sentence.extend(row.with_context(|| format!("line {line}"))?);
            }
        }
        Ok(())
    }

    fn add(&mut self, sentence: &[Row<'t>]) -> Result<()> {
        for row in sentence {
            *self.counts.entry(row.lemma).or_default() += 1;
            if row.head == 0 {
                continue;
            }
            let Some(head) = sentence.get(row.head - 1) else {
                let (line, head, last) = (row.line, row.head, sentence.len());
                bail!("line {line}: the HEAD is {head}, but the sentence ends at word {last}");
            };
            let pairs = self.relations.entry(row.relation).or_default();
            pairs.push([head.lemma, row.lemma]);
        }
        if let Some(row) = sentence.first() {
            let has_root = sentence.iter().any(|row| row.head == 0);
            ensure!(
                has_root,
                "line {}: no word of this sentence has the HEAD 0",
                row.line
            );
        }
        Ok(())
    }
}

/// The word with the ID `next`; or nothing for a multi-word token (1-2) or an empty node (1.1).
fn parse(text: &str, line: usize, next: usize) -> Result<Option<Row<'_>>> {
    let fields: Vec<_> = text.split('\t').map(str::trim).collect();
    let [id, form, lemma, tag, _, _, head, relation, _, _] = fields[..] else {
        bail!(
            "CoNLL-U has 10 columns with tabs between them, but this line has {}",
            fields.len()
        );
    };
    let is_number = |text: &str| text.parse::<usize>().is_ok();
    if (id.split_once(['-', '.'])).is_some_and(|(one, other)| is_number(one) && is_number(other)) {
        ensure!(
            head == "_",
            "the ID {id:?} is not a word's, so its HEAD must be _ and not {head:?}"
        );
        return Ok(None);
    }
    ensure!(
        id.parse() == Ok(next),
        "the ID is {id:?}, but word {next} of the sentence comes next"
    );
    ensure!(
        !fields.contains(&""),
        "a column is empty, where CoNLL-U has _"
    );
    ensure!(
        head != "_" && relation != "_",
        "the word has no HEAD or no DEPREL; run a dependency parser first"
    );
    let Some(head) = head.parse().ok().filter(|&head| head != next) else {
        bail!("the HEAD is {head:?}, but must be 0 or the ID of another word");
    };
    Ok(Some(Row {
        line,
        lemma: (if lemma == "_" { form } else { lemma }, tag),
        head,
        relation,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "# text = Cats don't\n\
        1\tCats\tcat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n\
        2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_\n\
        2\tdo\tdo\tAUX\t_\t_\t0\troot\t_\t_\n\
        2.1\tpurr\tpurr\tVERB\t_\t_\t_\t_\t_\t_\n\
        3\tn't\t_\tPART\t_\t_\t2\tadvmod\t_\t_";

    #[test]
    fn only_words_are_read_whatever_the_line_ends() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("\u{feff}{SAMPLE}").replace('\n', line_end);
            let mut treebank = Treebank::default();
            treebank.read(&text).unwrap();
            let want = [
                ("advmod", vec![[("do", "AUX"), ("n't", "PART")]]),
                ("nsubj", vec![[("do", "AUX"), ("cat", "NOUN")]]),
            ];
            assert_eq!(treebank.relations, want.into());
        }
    }

    #[test]
    fn an_error_names_the_line_and_the_cause() {
        for (right, wrong, message) in [
            ("\tnsubj", " nsubj", "line 2: CoNLL-U has 10 columns"),
            ("2\tnsubj", "9\tnsubj", "line 2: the HEAD is 9, but"),
            ("2\tnsubj", "1\tnsubj", "line 2: the HEAD is \"1\""),
            ("2\tnsubj", "_\t_", "line 2: the word has no HEAD"),
            ("\tcat\t", "\t\t", "line 2: a column is empty"),
            ("0\troot", "1\troot", "line 2: no word of this sentence"),
            ("3\tn't", "1\tn't", "line 6: the ID is \"1\", but word 3"),
        ] {
            let text = SAMPLE.replace(right, wrong);
            let error = Treebank::default().read(&text).unwrap_err();
            assert!(format!("{error:#}").starts_with(message), "{error:#}");
        }
    }
}
