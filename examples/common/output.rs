//! Printing results as an aligned table or as TSV.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use collocate::PValue;
use unicode_width::UnicodeWidthStr;

/// Runs an example, and turns its error into one line and a failing exit code.
pub fn finish(result: Result<()>) -> ExitCode {
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            remark(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub enum Cell {
    /// Text from the user's input.
    Text(String),
    Count(u64),
    Number(f64),
    P(PValue),
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    fn for_reading(&self) -> String {
        match self {
            Self::Text(text) => text.replace(char::is_control, " "),
            Self::Count(count) => count.to_string(),
            Self::Number(number) if *number != 0.0 && number.abs() < 0.001 => {
                format!("{number:.1e}")
            }
            Self::Number(number) => format!("{number:.3}"),
            Self::P(p) => format!("{p:.3}"),
        }
    }

    fn for_tsv(&self) -> String {
        match self {
            // A spreadsheet would run these as formulas.
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{text}")
            }
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
            Self::P(p) => format!("{p:.10}"),
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Format {
    /// Print tab-separated values in full precision; notes go to standard error
    #[arg(long)]
    pub tsv: bool,
}

impl Format {
    pub fn table(self, header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.tsv {
            let mut writer = csv::WriterBuilder::new()
                .delimiter(b'\t')
                .from_writer(Vec::new());
            writer.write_record(header)?;
            for row in rows {
                writer.write_record(row.iter().map(Cell::for_tsv))?;
            }
            out.write_all(&writer.into_inner()?)?;
        } else {
            write_aligned(&mut out, header, &rows.into_iter().collect::<Vec<_>>())?;
        }
        Ok(out.flush()?)
    }

    /// Prints a remark on the table, where it cannot be taken for a row.
    pub fn note(self, note: impl Display) -> Result<()> {
        if self.tsv {
            remark(note);
        } else {
            writeln!(io::stdout(), "\n{note}")?;
        }
        Ok(())
    }
}

fn write_aligned(out: &mut impl Write, header: &[&str], rows: &[Vec<Cell>]) -> io::Result<()> {
    /// One very long word should not push every other row off the screen.
    const WIDEST: usize = 48;

    let mut lines = vec![
        header
            .iter()
            .map(|name| name.to_string())
            .collect::<Vec<_>>(),
    ];
    lines.extend(
        rows.iter()
            .map(|row| row.iter().map(Cell::for_reading).collect()),
    );
    let width = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].width().min(WIDEST))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    for line in &lines {
        let pad = |(column, cell): (usize, &String)| {
            let spaces = " ".repeat(widths[column].saturating_sub(cell.width()));
            match rows.first().map(|row| &row[column]) {
                Some(Cell::Text(_)) => format!("{cell}{spaces}"),
                _ => format!("{spaces}{cell}"),
            }
        };
        writeln!(
            out,
            "{}",
            line.iter()
                .enumerate()
                .map(pad)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
        )?;
    }
    Ok(())
}

/// A number with commas between its thousands.
pub fn thousands(number: impl Display) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    digits
        .rchunks(3)
        .rev()
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join(",")
}
